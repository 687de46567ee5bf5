-- The pooled model of the example stories and the typed words: for each term, g, and its share of the model's weight.
WITH counts AS (
    SELECT term, c.count FROM _store.term_counts c
    WHERE version IN (SELECT version FROM _store.stories SEMI JOIN examples USING (story))
    UNION ALL
    SELECT term, typed.count FROM typed LEFT JOIN _store.terms USING (stem)
),
pooled AS (
    SELECT term, sum(count) / sum(sum(count)) OVER () AS f FROM counts GROUP BY term
),
weighed AS (
    -- A word that no story holds weighs as one that a single story does, and matches nothing.
    SELECT term, f, ln(1 + (1 - $weight) * f / $weight / greatest(t.count, 1) * (SELECT sum(count) FROM _store.terms)) AS g
    FROM pooled LEFT JOIN _store.terms t USING (term)
),
fixed AS (
    SELECT term, round(g * $one)::BIGINT AS g, round(f * g * $one)::BIGINT AS mass FROM weighed
)
SELECT term, g, coalesce(mass * $one // nullif(sum(mass) OVER (), 0), 0)::BIGINT AS share FROM fixed;
