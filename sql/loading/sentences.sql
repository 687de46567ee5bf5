-- The sentences that the stories in `revised` have had.
SELECT story, list(text ORDER BY position) AS texts FROM _store.sentences SEMI JOIN revised USING (story) GROUP BY story;
