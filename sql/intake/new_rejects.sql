-- The first few rejected rows after the $known that were there, and how many there are.
SELECT format('{} line {}: {}', file, line, reason) AS said, count(*) OVER () AS rejects
FROM (FROM _store.rejects OFFSET $known)
ORDER BY file, line
LIMIT $most;
