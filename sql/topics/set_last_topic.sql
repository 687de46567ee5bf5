-- The last topic id given.
UPDATE _store.counters SET value = $value WHERE name = 'topic';
