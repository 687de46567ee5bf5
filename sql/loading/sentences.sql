-- The sentences that the stories in `revised` have had, with a null for each that was dropped.
SELECT story, list(CASE WHEN NOT superseded THEN text END ORDER BY position) AS texts
FROM _store.sentences SEMI JOIN revised USING (story) GROUP BY story;
