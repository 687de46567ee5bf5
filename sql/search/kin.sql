-- All stories of the topics of the `chosen`.
SELECT story, version, topic, batch, copy_of FROM _store.stories SEMI JOIN chosen USING (topic) ORDER BY story;
