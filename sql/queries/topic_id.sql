-- The living topic that an id stands for, if any.
SELECT topic FROM _store.stories
WHERE topic = coalesce((SELECT target FROM _store.redirects WHERE topic = $id), $id)
LIMIT 1;
