-- A story's length is the sum of its term counts.
SELECT format('story {} has length {}, not {}', id, coalesce(length, 0), coalesce(tokens, 0)) AS fault
FROM _store.stories
LEFT JOIN (SELECT version, sum(count) AS tokens FROM _store.term_counts GROUP BY version) USING (version)
WHERE length IS DISTINCT FROM coalesce(tokens, 0);
