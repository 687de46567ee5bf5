-- The other stories that a topic had when a story's window closed; the latest, if there were very many.
SELECT story FROM _store.stories
WHERE topic = $topic AND story <> $story AND batch <= (SELECT batch FROM _store.stories WHERE story = $story)
ORDER BY story DESC
LIMIT 1000;
