-- The stored sentences of the stories that a window revises.
SELECT story, position, text, superseded
FROM _store.sentences
WHERE story IN (SELECT story FROM revised)
ORDER BY story, position;
