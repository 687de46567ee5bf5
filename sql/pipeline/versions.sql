-- The versions of one window. A scan keeps their stored order, which is the order of decision.
SELECT * EXCLUDE (source, url, extra, file, line)
FROM _store.versions
WHERE version BETWEEN $first AND $last;
