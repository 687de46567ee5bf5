-- The last topic id given.
UPDATE store.counters SET value = $value WHERE name = 'topic';
