-- The pooled model of the example stories and the typed words: for each term, g, and its share of the model's weight.
-- The words are `typed` as terms of each language, and are taken for the one that lacks the smallest share of them.
WITH words AS (
    SELECT language, term FROM typed LEFT JOIN _store.terms USING (language, stem)
),
likeliest AS (
    SELECT language FROM words GROUP BY language ORDER BY count(term) / count(*) DESC, language LIMIT 1
),
totals AS (
    SELECT language, sum(count) AS tokens FROM _store.terms GROUP BY language
),
counts AS (
    SELECT term, c.count FROM _store.term_counts c
    WHERE version IN (SELECT version FROM _store.stories SEMI JOIN examples USING (story))
    UNION ALL
    SELECT term, 1 FROM words SEMI JOIN likeliest USING (language)
),
pooled AS (
    SELECT term, sum(count) / sum(sum(count)) OVER () AS f FROM counts GROUP BY term
),
weighed AS (
    -- A word that no story holds weighs as one that a single story does, and matches nothing.
    SELECT term, f, ln(1 + (1 - $weight) * f / $weight / greatest(t.count, 1) * tokens) AS g
    FROM pooled LEFT JOIN _store.terms t USING (term)
    JOIN totals ON totals.language = coalesce(t.language, (FROM likeliest))
),
fixed AS (
    SELECT term, round(g * $one)::BIGINT AS g, round(f * g * $one)::BIGINT AS mass FROM weighed
)
SELECT term, g, coalesce(mass * $one // nullif(sum(mass) OVER (), 0), 0)::BIGINT AS share FROM fixed;
