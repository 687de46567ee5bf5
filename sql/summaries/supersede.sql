-- Marks the sentences that a revision dropped, and unmarks those that it brought back.
UPDATE _store.sentences x
SET superseded = changes.superseded
FROM changes
WHERE x.story = changes.story AND x.position = changes.position;
