-- The stories of one topic.
SELECT s.story AS number, s.id, s.published, v.source, s.headline AS title, v.url, s.score, original.id AS copy_of
FROM _store.stories s
JOIN _store.versions v USING (version)
LEFT JOIN _store.stories original ON original.story = s.copy_of
WHERE s.topic = $topic
ORDER BY s.published, s.story;
