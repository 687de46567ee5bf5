-- The migrations applied.
SELECT name FROM _store.migrations ORDER BY version;
