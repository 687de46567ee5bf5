-- The sentences of the chosen stories that the windows after one told, less those that the reader was given.
SELECT story, position, batch, score, reason, x.rowid AS sentence
FROM _store.sentences x
SEMI JOIN (FROM chosen WHERE topic = coalesce($topic, topic)) USING (story)
ANTI JOIN (FROM _store.delivered WHERE reader = $reader) USING (story, position)
WHERE batch > $after AND selected;
