-- The models of the stories in `revised` that are not of these days.
SELECT * EXCLUDE word FROM _store.weights SEMI JOIN revised USING (story)
WHERE day NOT BETWEEN $since AND $until ORDER BY story, rank;
