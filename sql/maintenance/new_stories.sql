-- The same, with the story that now has that text.
SELECT old_story, old_topic, old_batch, s.story, s.batch
FROM old LEFT JOIN _store.revisions r USING (version)
JOIN _store.stories s ON s.story = coalesce(r.story, old.version)
QUALIFY row_number() OVER (PARTITION BY s.story ORDER BY old_story) = 1
ORDER BY s.story;
