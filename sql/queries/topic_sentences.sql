-- What was told of some stories, in order of date.
SELECT m.published, m.id AS story, x.position, m.source, m.url, x.text, x.score, x.superseded
FROM _store.sentences x JOIN members m ON m.number = x.story
WHERE x.selected
ORDER BY m.published, x.story, x.position;
