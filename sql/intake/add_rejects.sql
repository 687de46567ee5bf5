-- Records the rejected rows that are neither forgotten nor known from the same file, under whatever name and line.
WITH known AS (
    SELECT DISTINCT path, reason, raw FROM _store.rejects JOIN _store.files ON name = file
)
INSERT INTO _store.rejects
SELECT file, line, reason, raw, id, source, published, $run
FROM found
JOIN (SELECT DISTINCT name AS file, path FROM read) USING (file)
ANTI JOIN known USING (path, reason, raw)
WHERE (md5_number(raw) >> 65)::BIGINT NOT IN (SELECT hash FROM _store.forgotten)
GROUP BY ALL
ORDER BY ALL;
