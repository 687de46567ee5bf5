-- A story's model is that of its first text, and its length that of its current one.
UPDATE _store.stories SET language = models.language, k = models.k, length = lengths.length
FROM models, lengths WHERE models.story = stories.story AND lengths.version = stories.version;

-- The second value of a profile, the cosine of its crowd, comes from the neighbours that it had, and stands.
UPDATE _store.stories SET profile = [models.profile[1], stories.profile[2]] || models.profile[3:] FROM models
WHERE models.story = stories.story AND stories.profile IS NOT NULL;
