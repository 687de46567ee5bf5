-- The full forms that the `chosen` stories give themselves.
SELECT DISTINCT name FROM _store.names SEMI JOIN chosen USING (version);
