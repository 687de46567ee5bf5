-- How far the versions go.
SELECT coalesce(max(version), 0) AS version FROM _store.versions;
