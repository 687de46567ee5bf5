-- What the summary measures need.
SELECT s.id AS story, x.position, s.topic, s.published, x.text, x.useful, x.novel, x.score, x.selected
FROM _store.sentences x JOIN _store.stories s USING (story);
