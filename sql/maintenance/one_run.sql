-- A rebuilt database has read all its files in one call.
UPDATE _store.files SET run = 1;
