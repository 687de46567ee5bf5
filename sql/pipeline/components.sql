-- The latest recorded version of each component.
SELECT name, arg_max(version, rowid) AS version FROM _store.components GROUP BY name;
