-- Records the files read. A known file that brought nothing new is not recorded again.
INSERT INTO store.files
SELECT $run, name, path, stories, repeated, rejected
FROM read
WHERE repeated < stories OR (path, stories, rejected) NOT IN (SELECT (path, stories, rejected) FROM store.files)
ORDER BY ALL;
