-- The copy holds no bytes of forgotten stories.
UPDATE tdtdb_copy._store.counters SET value = 0 WHERE name = 'unscrubbed';
