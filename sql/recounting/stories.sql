-- A story's model is that of its first text, and its length that of its current one.
UPDATE _store.stories SET language = models.language, k = models.k, length = lengths.length
FROM models, lengths WHERE models.story = stories.story AND lengths.version = stories.version;

UPDATE _store.stories SET profile = models.profile FROM models
WHERE models.story = stories.story AND stories.profile IS NOT NULL;
