-- Tells the `heirs`. A reader that has read a sentence has read its heir.
UPDATE _store.sentences x SET repeats_story = heirs.story, repeats_position = heirs.position
FROM heirs WHERE x.repeats_story = old_story AND x.repeats_position = old_position;

UPDATE _store.sentences x SET selected = true, reason = old_reason, repeats_story = NULL, repeats_position = NULL
FROM heirs WHERE (x.story, x.position) = (heirs.story, heirs.position);

INSERT INTO _store.delivered
SELECT reader, heirs.story, heirs.position FROM heirs JOIN _store.delivered d ON (d.story, d.position) = (old_story, old_position)
UNION
SELECT reader, story, position FROM heirs JOIN _store.readers ON old_batch <= read_through AND batch > read_through;
