-- Each sentence of one story, why it was told or held back, and the earlier sentence that it repeats.
WITH own AS MATERIALIZED (
    FROM _store.sentences WHERE story = $story
),
repeated AS (
    SELECT story AS repeats_story, position AS repeats_position, id, text
    FROM _store.sentences JOIN _store.stories USING (story)
    WHERE story IN (SELECT repeats_story FROM own)
)
SELECT position, own.text, selected, reason, useful, novel, score, superseded,
    repeated.id AS repeats_story, repeats_position, repeated.text AS repeats
FROM own LEFT JOIN repeated USING (repeats_story, repeats_position)
ORDER BY position;
