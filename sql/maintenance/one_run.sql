-- A rebuilt database has read all its files in one call, number 1. The calls that brought its rows count back from it.
UPDATE _store.versions SET run = run + 1 - (SELECT max(run) FROM _store.files);
UPDATE _store.rejects SET run = run + 1 - (SELECT max(run) FROM _store.files);
UPDATE _store.files SET run = 1;
