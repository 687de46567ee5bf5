-- One story, and the label of its topic.
SELECT s.id AS story, s.headline AS title, s.published, s.topic,
    (SELECT label FROM topics WHERE id = (SELECT topic FROM _store.stories WHERE story = $story)) AS label,
    s.score, s.is_first, (SELECT id FROM _store.stories WHERE story = s.copy_of) AS copy_of
FROM _store.stories s
WHERE s.story = $story;
