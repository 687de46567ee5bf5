-- A topic's sums are taken over its stories' models. Each model agrees with the counts that it was made from.
WITH counts AS (
    SELECT version AS story, term,
        count - furniture * (SELECT (value = 'learned')::INTEGER FROM _store.settings WHERE key = 'topic_model') AS count
    FROM _store.term_counts WHERE version BETWEEN $first AND $last
),
totals AS (
    SELECT story, sum(count) AS tokens FROM counts GROUP BY story HAVING tokens > 0
),
models AS (
    SELECT story, count(*) AS terms, max(rank) + 1 AS ranks, sum(w::BIGINT * w) / 32767 ** 2 AS norm,
        bool_and(coalesce(abs(f - count / tokens * 67108864) <= 1, false)) AS agrees
    FROM _store.weights LEFT JOIN counts USING (story, term) LEFT JOIN totals USING (story)
    WHERE story BETWEEN $first AND $last
    GROUP BY story
)
SELECT format('the model of story {}, in topic {}, differs from its counts', id, topic) AS fault
FROM _store.stories LEFT JOIN totals USING (story) LEFT JOIN models USING (story)
WHERE story BETWEEN $first AND $last AND CASE WHEN tokens IS NULL THEN terms IS NOT NULL
    ELSE NOT coalesce(agrees AND least(terms, 65536) = ranks AND abs(norm - 1) < 0.05, false) END;
