-- What linking needs of one story.
SELECT id, topic, k FROM store.stories WHERE story = $story;
