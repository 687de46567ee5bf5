-- The last topic id given.
SELECT value FROM store.counters WHERE name = 'topic';
