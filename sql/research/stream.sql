-- The stories in the order in which a rebuild would decide them.
SELECT version, s.id, s.published, (row_number() OVER (ORDER BY s.published, s.id) - 1)::INTEGER AS place,
    dense_rank() OVER (ORDER BY file) AS file_number
FROM _store.stories s JOIN _store.versions v USING (version)
ORDER BY place;
