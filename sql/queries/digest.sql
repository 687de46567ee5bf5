-- The sentences that the windows after one told of the chosen stories; the busiest topics first.
-- A sentence's worth, for cutting to length, rises with its topic's stories and falls with its rank there.
-- Those of typical stories rank first, so that a stray member does not speak for a topic.
WITH told AS MATERIALIZED (
    SELECT c.topic, c.id, story, c.version, x.position, x.text, x.score, x.superseded, x.reason
    FROM _store.sentences x JOIN chosen c USING (story)
    WHERE x.batch > $after AND x.selected AND c.topic = coalesce($topic, c.topic)
),
activity AS (
    SELECT s.topic, count(*) FILTER (batch > $after) AS new_stories, bool_or(is_first AND batch > $after) AS is_new,
        count(*) FILTER (copy_of IS NULL AND batch > $after) AS originals
    FROM _store.stories s SEMI JOIN chosen USING (story)
    WHERE story >= $first
    GROUP BY s.topic
),
described AS (
    SELECT * FROM topics WHERE id IN (SELECT topic FROM told)
)
SELECT told.topic, t.label, t.size, a.new_stories, a.is_new,
    told.id AS story, told.position, s.published, v.source, v.url, told.text, told.score, told.superseded,
    ln(2 + a.originals) * (1 + told.score) / row_number() OVER (
        PARTITION BY told.topic
        ORDER BY (1 + told.score) * (0.1 + CASE WHEN s.is_first THEN greatest(s.typicality, 0.1) ELSE s.typicality END)
            * CASE reason WHEN 'opens the topic' THEN 2 WHEN 'changes a figure' THEN 1.5 ELSE 1 END DESC,
            told.story, position
    ) AS worth
FROM told
JOIN activity a USING (topic)
JOIN described t ON t.id = told.topic
JOIN _store.stories s USING (story)
JOIN _store.versions v ON v.version = told.version
WHERE s.story >= $first AND v.version >= $first
ORDER BY a.originals + count(*) OVER (PARTITION BY told.topic) DESC, max(told.score) OVER (PARTITION BY told.topic) DESC,
    t.first_seen, told.topic, s.published, told.story, told.position;
