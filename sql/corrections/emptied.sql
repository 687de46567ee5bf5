-- The topics that `moving` has left with no story.
SELECT DISTINCT topic FROM moving ANTI JOIN _store.stories USING (topic) ORDER BY topic;
