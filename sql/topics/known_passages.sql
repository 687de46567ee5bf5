-- Earlier holders of the passages in `seen`.
SELECT hash, sketch
FROM store.passages SEMI JOIN seen USING (hash)
WHERE day BETWEEN $since AND $until
ORDER BY story, hash;
