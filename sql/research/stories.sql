-- What the topic measures need.
SELECT id, topic, published, is_first, first_score FROM _store.stories;
