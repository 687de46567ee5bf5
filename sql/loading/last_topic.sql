-- The last id given to a topic.
SELECT value FROM _store.counters WHERE name = 'topic';
