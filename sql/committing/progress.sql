-- The mark of progress, committed with the windows' rows; and the last topic id given, unless topics have names.
UPDATE _store.windows SET decided = true FROM done WHERE batch BETWEEN first AND last;

UPDATE _store.counters SET value = last_topic FROM done
WHERE name = 'topic' AND (SELECT value IS NULL FROM _store.settings WHERE key = 'topic_column');
