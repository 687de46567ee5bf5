-- The migrations applied.
SELECT name FROM store.migrations ORDER BY version;
