-- The best topics that a story did not join, under the ids that they have now.
WITH rivals AS (
    SELECT coalesce(target, topic) AS topic, max(score) AS score
    FROM _store.runners_up LEFT JOIN _store.redirects USING (topic)
    WHERE story = $story
    GROUP BY 1
)
SELECT topic, label, score::DOUBLE AS score
FROM rivals JOIN (FROM topics WHERE id IN (SELECT topic FROM rivals)) t ON t.id = rivals.topic
WHERE topic <> $topic
ORDER BY score DESC, topic;
