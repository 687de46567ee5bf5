-- The earlier stories that each of the given topics remembers: those within $days of the one that it took last.
SELECT story, topic, batch
FROM _store.stories
WHERE topic IN (SELECT topic FROM window_topics) AND batch < $batch
QUALIFY published >= arg_max(published, story) OVER (PARTITION BY topic) - to_days($days::INTEGER);
