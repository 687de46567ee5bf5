-- What the summary measures need.
SELECT s.id AS story, x.position, s.topic, s.published, x.text, x.useful, x.novel, x.score, x.selected
FROM store.sentences x JOIN store.stories s USING (story);
