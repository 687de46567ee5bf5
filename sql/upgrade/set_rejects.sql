-- Stores rejected rows without their credentials, whose bytes are to go too.
UPDATE _store.counters SET value = 1 WHERE name = 'unscrubbed';
UPDATE _store.rejects SET raw = cleaned.clean FROM cleaned WHERE rejects.rowid = cleaned.number;
