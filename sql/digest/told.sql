-- Of the sentences in `backlog`, the $most of most worth, in that order; but those told after window $seen go first,
-- and under a search those of stories about it.
-- A topic's nth sentence has 1/n of its importance. Changes rank first in it, then openings and follow-ups; and so do its
-- latest days. But a change below the top of its story is a detail, which needs the lead before it.
-- `head` is the story whose headline may stand above a sentence: its own, or for an opinion piece the topic's best report.
-- Texts are fetched last, for the few that are kept. `size` counts no story after $until.
WITH told AS (
    SELECT *, x.batch > $seen AS is_fresh, max(published::DATE) OVER (PARTITION BY topic) - published::DATE AS age,
        CASE WHEN reason = 'tells something new' THEN 1 WHEN reason = 'opens the topic' THEN 2
            WHEN reason = 'follows up' OR position > 2 AND is_new THEN 1.5 ELSE 3 END AS urgency
    FROM backlog x JOIN span USING (story)
),
ranked AS (
    SELECT *, row_number() OVER (
        PARTITION BY topic, is_fresh
        ORDER BY is_about DESC, (1 + score) * weight / sqrt(1 + age) * urgency DESC,
            published DESC, story DESC, position
    ) AS rank
    FROM told
),
best AS MATERIALIZED (
    SELECT ranked.* EXCLUDE (is_new), new_stories, activity.is_new, importance / rank AS worth
    FROM ranked JOIN activity USING (topic)
    ORDER BY is_fresh DESC, is_about DESC, worth DESC, story, position
    LIMIT $most
),
reports AS (
    SELECT piece.story, arg_max(report.story, (report.language = piece.language, report.published::DATE = piece.published::DATE, report.weight, report.story)) AS head
    FROM (SELECT DISTINCT story, topic, language, published FROM best WHERE may_be_opinion) piece
    JOIN (FROM span WHERE NOT may_be_opinion) report USING (topic)
    GROUP BY piece.story
)
SELECT best.topic, h.headline AS heading, t.label, so_far.size, new_stories, is_new, best.id AS story, v.title, best.position,
    best.published, v.source, v.url, v.image, x.text, best.score, x.superseded, best.is_opinion,
    best.topic IN (SELECT topic FROM _store.corrections WHERE kind = 'rename') AS is_renamed,
    t.storyline, CASE WHEN began::DATE < t.first_seen::DATE THEN began::DATE END AS continues,
    best.story AS number, h.story AS head, best.reason = 'opens the topic' AS opens
FROM best
LEFT JOIN reports USING (story)
JOIN (SELECT story, headline FROM _store.stories WHERE story >= $first) h ON h.story = coalesce(reports.head, best.story)
JOIN (SELECT rowid AS sentence, text, superseded FROM _store.sentences WHERE rowid IN (SELECT sentence FROM best)) x
    USING (sentence)
JOIN (FROM topics WHERE id IN (SELECT topic FROM best)) t ON t.id = best.topic
JOIN (
    SELECT topic, count(*) AS size FROM _store.stories SEMI JOIN best USING (topic)
    WHERE published <= coalesce($until::TIMESTAMP, 'infinity') GROUP BY topic
) so_far ON so_far.topic = best.topic
JOIN (
    SELECT coalesce(storyline, topic) AS storyline, min(published) AS began
    FROM _store.stories LEFT JOIN _store.storylines USING (topic) GROUP BY ALL
) running ON running.storyline = t.storyline
JOIN _store.versions v USING (version)
WHERE v.version >= $first
ORDER BY is_fresh DESC, is_about DESC, worth DESC, best.story, best.position;
