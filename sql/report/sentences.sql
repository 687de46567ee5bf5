-- The told sentences that may get a place, in order of worth: the nth of a topic has 1/n of its worth.
-- The opening comes first, and each day gives its best sentence before any gives its next.
WITH by_day AS (
    SELECT place, worth, story, version, minute, position, score, reason = 'opens the topic' AS opens, x.rowid AS sentence,
        row_number() OVER (PARTITION BY place, minute // 1440 ORDER BY opens DESC, score DESC, story, position) AS turn
    FROM _store.sentences x JOIN members USING (story) JOIN placed USING (topic)
    WHERE selected
),
best AS MATERIALIZED (
    SELECT place, sentence, version, minute,
        worth / row_number() OVER (PARTITION BY place ORDER BY turn, opens DESC, score DESC, story, position) AS share
    FROM by_day
    ORDER BY share DESC, place
    LIMIT $most
)
SELECT share AS worth, place, x.story, x.position, minute, left(x.text, $characters) AS text,
    left(v.source, $characters) AS source, left(v.url, $characters) AS url, x.superseded
FROM best
JOIN _store.sentences x ON x.rowid = best.sentence
JOIN _store.versions v USING (version)
WHERE x.selected
ORDER BY share DESC, place;
