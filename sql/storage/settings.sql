-- The settings in force.
SELECT key, value FROM _store.settings;
