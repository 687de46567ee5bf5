-- Gives out a topic's number.
UPDATE _store.counters SET value = value + 1 WHERE name = 'topic';
