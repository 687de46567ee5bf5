-- The sentences that could bring a topic to a reader who has been told nothing of it. They are those of its first story
-- that was `found`, and of its first that is about the query, unless a sentence as good was `taken` by then.
WITH firsts AS (
    SELECT topic, is_about, min(story) AS story, min(batch) AS batch FROM found GROUP BY ALL
),
silent AS MATERIALIZED (
    SELECT story, is_about FROM firsts f SEMI JOIN chosen USING (story) ANTI JOIN taken USING (story)
    ANTI JOIN taken t ON t.topic = f.topic AND t.batch <= f.batch AND t.is_about >= f.is_about
    ANTI JOIN firsts about ON about.topic = f.topic AND about.is_about > f.is_about AND about.batch <= f.batch
)
SELECT story, position, is_about, text, useful, reason IN $sound AS is_sound
FROM _store.sentences JOIN silent USING (story)
WHERE story >= $first AND NOT superseded AND (is_sound OR is_about AND reason NOT IN $junk);
