-- The text from which a story's model was made.
SELECT concat_ws(' ', title, text) AS text, (SELECT language FROM _store.stories WHERE story = $story) AS language
FROM _store.versions WHERE version = $story;
