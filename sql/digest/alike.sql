-- The pairs among `heads` that are on one development: of one topic and day, with a cosine of $least or more.
WITH terms AS MATERIALIZED (
    SELECT story, topic, day, term, w::BIGINT AS w FROM _store.weights JOIN heads USING (story)
    WHERE story >= (SELECT min(story) FROM heads) AND rank < 64
)
SELECT a.story AS a, b.story AS b
FROM terms a JOIN terms b USING (topic, day, term)
WHERE a.story <> b.story
GROUP BY ALL
HAVING sum(a.w * b.w) >= $least::DOUBLE * 32767 * 32767;
