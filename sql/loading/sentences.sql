-- The sentences that the stories in `revised` have had, with a null for each that was dropped.
-- Those that were stored in format 1 may hold line wraps.
SELECT story, list(CASE WHEN NOT superseded THEN regexp_replace(text, '\s*\n\s*', ' ', 'g') END ORDER BY position) AS texts
FROM _store.sentences SEMI JOIN revised USING (story) GROUP BY story;
