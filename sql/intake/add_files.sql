-- Records the files read. A known file that brought nothing new is not recorded again.
INSERT INTO store.files
SELECT $run, name, stories, repeated, rejected
FROM read
WHERE repeated < stories OR (name, stories, rejected) NOT IN (SELECT (name, stories, rejected) FROM store.files)
ORDER BY ALL;
