-- Records the files read. A known file that brought nothing new is not recorded again.
INSERT INTO _store.files
SELECT $run, name, path, stories, repeated, rejected
FROM read
WHERE repeated < stories OR name IN (SELECT file FROM _store.rejects OFFSET $known)
    OR (path, stories, rejected) NOT IN (SELECT (path, stories, rejected) FROM _store.files)
ORDER BY ALL;
