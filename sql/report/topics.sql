-- The topics that may get a place, in order of worth: those that a digest links to, then the largest, then the latest.
-- Worth has a ceiling, so that a few giants cannot fill the page. `hours` alternates an hour from 1970 and its stories;
-- in a topic of more than a week, they all count at midnight.
WITH counted AS (
    SELECT topic, count(*) AS size, count(DISTINCT source) AS sources, min(minute) AS first, max(minute) AS last,
        min(story) AS opened, topic IN $linked AS is_linked
    FROM members
    GROUP BY topic
),
placed AS MATERIALIZED (
    SELECT *, row_number() OVER (ORDER BY is_linked DESC, size DESC, last DESC, topic) - 1 AS place,
        CASE WHEN is_linked THEN 1000 ELSE least(size, 1000) END::DOUBLE AS worth
    FROM counted
    QUALIFY place < $most
),
hours AS (
    SELECT topic, (CASE WHEN last - first < 7 * 1440 THEN floor(minute / 60) ELSE 24 * floor(minute / 1440) END)::BIGINT AS hour,
        count(*) AS stories
    FROM members JOIN placed USING (topic)
    GROUP BY ALL
),
sparklines AS (
    SELECT topic, flatten(list_sort(list([hour, stories]))) AS hours FROM hours GROUP BY topic
),
told AS (
    SELECT topic, count(*) AS sentences FROM _store.sentences JOIN members USING (story) WHERE selected GROUP BY topic
),
wholes AS (
    SELECT topic, count(*) AS whole_size FROM _store.stories WHERE published <= coalesce($until::TIMESTAMP, 'infinity') GROUP BY topic
)
SELECT worth, place, topic, size, sources, first, last, opened, coalesce(sentences, 0) AS sentences, hours, whole_size,
    coalesce(storyline, topic) AS storyline
FROM placed LEFT JOIN _store.storylines USING (topic) JOIN sparklines USING (topic) JOIN wholes USING (topic) LEFT JOIN told USING (topic)
ORDER BY place;
