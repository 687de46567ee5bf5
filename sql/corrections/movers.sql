-- The `named` stories with their originals and copies, and the topics that they are in.
SELECT story, topic, story IN (FROM named) AS is_named FROM _store.stories
WHERE coalesce(copy_of, story) IN (SELECT coalesce(copy_of, story) FROM _store.stories SEMI JOIN named USING (story))
ORDER BY story;
