-- The number of the story with an id.
SELECT story FROM store.stories WHERE id = $id;
