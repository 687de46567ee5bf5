-- The sentences of the chosen stories that the windows after one told, less those that the reader was given.
-- Under a search, they are those that it has `taken` instead.
SELECT story, position, batch, score, reason, x.rowid AS sentence, coalesce(taken.is_about, true) AS is_about,
    $topic IS NULL AND topic IN (SELECT topic FROM _store.corrections WHERE kind = 'mute') AS is_muted
FROM _store.sentences x
JOIN (SELECT story, topic FROM chosen WHERE topic = coalesce($topic, topic)) USING (story)
LEFT JOIN taken USING (story, position)
ANTI JOIN (FROM _store.delivered WHERE reader = $reader) USING (story, position)
WHERE batch > $after AND CASE WHEN $is_search THEN taken.story IS NOT NULL ELSE selected END;
