-- The versions of one window. A scan keeps their stored order, which is the order of decision.
SELECT * EXCLUDE (url, extra, line)
FROM _store.versions
WHERE version BETWEEN $first AND $last;
