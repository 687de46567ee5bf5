-- The topic of each story from number $first on.
SELECT story, topic FROM _store.stories WHERE story >= $first ORDER BY story;
