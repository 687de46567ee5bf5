-- For each topic of `moving` that has told nothing, the best sentence of its first story.
WITH sentences AS MATERIALIZED (
    SELECT topic, story, position, x.batch, text, selected, superseded, reason, useful, language,
        published::DATE - DATE '1970-01-01' AS day
    FROM _store.sentences x JOIN _store.stories USING (story)
    WHERE topic IN (SELECT unnest([topic, target]) FROM moving)
)
SELECT story, position, batch, text, language, day, 'opens the topic' AS old_reason,
    NULL::INTEGER AS old_story, NULL::INTEGER AS old_position, NULL::INTEGER AS old_batch
FROM sentences ANTI JOIN (FROM sentences WHERE selected) USING (topic)
WHERE NOT superseded AND reason NOT IN $junk
QUALIFY row_number() OVER (PARTITION BY topic ORDER BY reason NOT IN $sound, story, -useful, position) = 1
ORDER BY batch, story;
