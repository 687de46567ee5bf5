-- The sentences that are told in the place of the doomed stories' (`old_story`, `old_position`): for each, the first
-- that stays and repeats it; and for a topic that would be left with nothing told, the best of its first story.
WITH members AS MATERIALIZED (
    SELECT story, topic, language, story IN (SELECT story FROM doomed) AS goes, published::DATE - DATE '1970-01-01' AS day
    FROM _store.stories
    WHERE topic IN (SELECT topic FROM _store.stories SEMI JOIN doomed USING (story))
),
lost AS MATERIALIZED (
    SELECT topic, story AS old_story, position AS old_position, batch AS old_batch, text AS old_text, reason AS old_reason
    FROM _store.sentences JOIN members USING (story) WHERE goes AND selected
),
staying AS NOT MATERIALIZED (
    SELECT x.* EXCLUDE (day), topic, language, members.day FROM _store.sentences x JOIN members USING (story) WHERE NOT goes
),
repeating AS MATERIALIZED (
    SELECT lost.*, x.story, x.position, x.batch, x.text, x.day, x.language
    FROM lost JOIN staying x ON (x.repeats_story, x.repeats_position) = (old_story, old_position)
    WHERE NOT x.superseded AND NOT x.selected
    QUALIFY row_number() OVER (PARTITION BY old_story, old_position ORDER BY x.text <> old_text, x.story, -x.useful, x.position) = 1
),
opening AS (
    SELECT lost.* REPLACE ('opens the topic' AS old_reason), x.story, x.position, x.batch, x.text, x.day, x.language
    FROM (FROM lost QUALIFY row_number() OVER (PARTITION BY topic ORDER BY old_story, old_position) = 1) lost
    JOIN staying x USING (topic)
    WHERE topic NOT IN (SELECT topic FROM repeating UNION SELECT topic FROM staying WHERE selected)
        AND NOT x.superseded AND x.reason NOT IN $junk
    QUALIFY row_number() OVER (PARTITION BY topic ORDER BY x.reason NOT IN $sound, x.story, -x.useful, x.position) = 1
)
SELECT * EXCLUDE (old_text) FROM (FROM repeating UNION ALL FROM opening) ORDER BY batch, story, position;
