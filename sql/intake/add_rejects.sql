-- Records the rejected rows that are not yet known.
INSERT INTO _store.rejects
FROM (FROM found EXCEPT FROM _store.rejects)
ORDER BY ALL;
