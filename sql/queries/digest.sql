-- Of the sentences in `backlog`, the $most of most worth, busiest topics first. Those told after window $seen go first.
-- A sentence's worth rises with its topic's stories and falls with its rank there. Those of typical stories rank
-- first, so that a stray member does not speak for a topic. Texts are fetched last, for the few that are kept.
WITH members AS MATERIALIZED (
    SELECT story, version, id, topic, batch, published, is_first, copy_of,
        0.1 + CASE WHEN is_first THEN greatest(typicality, 0.1) ELSE typicality END AS weight
    FROM _store.stories SEMI JOIN chosen USING (story)
    WHERE story >= $first
),
told AS MATERIALIZED (
    SELECT topic, story, position, score, sentence, x.batch, x.batch > $seen AS is_fresh, row_number() OVER (
        PARTITION BY topic, is_fresh
        ORDER BY (1 + score) * weight * CASE reason WHEN 'opens the topic' THEN 2 WHEN 'changes a figure' THEN 1.5 ELSE 1 END
            DESC, story, position
    ) AS rank
    FROM backlog x JOIN members USING (story)
),
telling AS MATERIALIZED (
    SELECT topic, count(*) AS sentences, max(score) AS top_score, least($seen, min(batch) - 1) AS after
    FROM told GROUP BY topic
),
activity AS (
    SELECT topic, count(*) FILTER (batch > after) AS new_stories, bool_or(is_first AND batch > after) AS is_new,
        count(*) FILTER (copy_of IS NULL AND batch > after) AS originals
    FROM members JOIN telling USING (topic)
    GROUP BY topic
),
best AS MATERIALIZED (
    SELECT *, ln(2 + originals) * (1 + score) / rank AS worth
    FROM told JOIN activity USING (topic) JOIN telling USING (topic)
    ORDER BY is_fresh DESC, worth DESC, story, position
    LIMIT $most
)
SELECT best.topic, t.label, t.size, new_stories, is_new, s.id AS story, best.position, s.published, v.source, v.url,
    x.text, best.score, x.superseded, best.story AS number, is_fresh, worth,
    (SELECT count(*) FROM telling) AS all_topics
FROM best
JOIN (SELECT rowid AS sentence, text, superseded FROM _store.sentences WHERE rowid IN (SELECT sentence FROM best)) x
    USING (sentence)
JOIN (FROM topics WHERE id IN (SELECT topic FROM best)) t ON t.id = best.topic
JOIN members s ON s.story = best.story
JOIN _store.versions v ON v.version = s.version
WHERE v.version >= $first
ORDER BY bool_or(is_fresh) OVER (PARTITION BY best.topic) DESC, originals + sentences DESC, t.size DESC, top_score DESC,
    t.first_seen, best.topic, s.published, best.story, best.position;
