-- The text of every rejected row.
SELECT rowid AS number, raw FROM _store.rejects;
