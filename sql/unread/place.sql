-- Where a reader stands; at the start, if it has never come.
SELECT coalesce(max(read_through), 0) AS read_through, coalesce(max(seen_through), 0) AS seen_through
FROM _store.readers WHERE reader = $reader;
