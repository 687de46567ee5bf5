-- All stories of the topics of the `chosen`.
SELECT story, topic, batch FROM _store.stories SEMI JOIN chosen USING (topic) ORDER BY story;
