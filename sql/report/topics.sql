-- The topics that may get a place, in order of worth: those of the digest, then the largest, then the latest.
-- Worth has a ceiling, so that a few giants cannot fill the page. `bars` alternates a bar's number and its stories.
WITH counted AS (
    SELECT topic, count(*) AS size, count(DISTINCT source) AS sources, min(minute) AS first, max(minute) AS last,
        topic IN (SELECT topic FROM digest) AS in_digest
    FROM members
    GROUP BY topic
),
placed AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY in_digest DESC, size DESC, last DESC, topic) - 1 AS place,
        CASE WHEN in_digest THEN 1000 ELSE least(size, 1000) END::DOUBLE AS worth
    FROM counted
    QUALIFY place < $most
),
bars AS (
    SELECT topic, (minute - $start) // $step AS bar, count(*) AS stories
    FROM members SEMI JOIN placed USING (topic)
    WHERE minute >= $start AND minute < $end
    GROUP BY ALL
),
sparklines AS (
    SELECT topic, flatten(list_sort(list([bar, stories]))) AS bars FROM bars GROUP BY topic
),
told AS (
    SELECT topic, count(*) AS sentences FROM _store.sentences JOIN members USING (story) WHERE selected GROUP BY topic
)
SELECT worth, place, topic, size, sources, first, last, coalesce(sentences, 0) AS sentences, coalesce(bars, []) AS bars
FROM placed LEFT JOIN sparklines USING (topic) LEFT JOIN told USING (topic)
ORDER BY place;
