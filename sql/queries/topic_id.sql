-- The living topic that an id stands for, if any.
SELECT topic FROM store.stories
WHERE topic = coalesce((SELECT target FROM store.redirects WHERE topic = $id), $id)
LIMIT 1;
