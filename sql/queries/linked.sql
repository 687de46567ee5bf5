-- What linking needs of one story.
SELECT id, topic, k FROM _store.stories WHERE story = $story;
