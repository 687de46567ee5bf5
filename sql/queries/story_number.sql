-- The number of the story with an id.
SELECT story FROM _store.stories WHERE id = $id;
