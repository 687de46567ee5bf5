-- The stories that may get a place, in order of worth: the nth of a topic has 1/n of its worth.
-- Originals come before copies, and each day gives its most typical story before any gives its next.
WITH by_day AS (
    SELECT m.*, place, worth, minute = first AS opens,
        row_number() OVER (PARTITION BY place, minute // 1440 ORDER BY copy_of IS NOT NULL, typicality DESC, story) AS turn
    FROM members m JOIN placed USING (topic)
),
best AS MATERIALIZED (
    SELECT place, story, version, minute, copy_of, worth / row_number() OVER (
        PARTITION BY place ORDER BY copy_of IS NOT NULL, turn, opens DESC, typicality DESC, story
    ) AS share
    FROM by_day
    ORDER BY share DESC, place
    LIMIT $most
)
SELECT share AS worth, place, best.story, minute, left(s.headline, $characters) AS title,
    left(v.source, $characters) AS source, left(v.url, $characters) AS url, best.copy_of,
    best.version, s.length, coalesce(s.language, 'en') AS language
FROM best
JOIN _store.stories s USING (story)
JOIN _store.versions v ON v.version = best.version
ORDER BY share DESC, place, story;
