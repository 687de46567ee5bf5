-- Records the rejected rows that are not yet known.
INSERT INTO store.rejects
FROM (FROM found EXCEPT FROM store.rejects)
ORDER BY ALL;
