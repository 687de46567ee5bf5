-- The settings in force.
SELECT key, value FROM store.settings;
