-- Every sentence so far of the given topics, for the paper's models.
SELECT s.topic, s.language, x.text, x.selected, x.story::BIGINT * 4294967296 + x.position AS name, x.event
FROM _store.sentences x
JOIN _store.stories s USING (story)
WHERE s.topic IN (SELECT topic FROM window_topics)
ORDER BY x.batch, x.story, x.position;
