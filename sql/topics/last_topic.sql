-- The last topic id given.
SELECT value FROM _store.counters WHERE name = 'topic';
