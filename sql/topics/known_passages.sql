-- Earlier holders of the passages in `seen`.
SELECT hash, sketch
FROM _store.passages SEMI JOIN seen USING (hash)
WHERE day BETWEEN $since AND $until
ORDER BY story, hash;
