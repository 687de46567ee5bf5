-- Equation 2 for each story after the last example, without the constant log λ; and the share of the model that it holds.
WITH known AS (
    SELECT published, id, topic FROM _store.stories SEMI JOIN examples USING (story)
),
later AS MATERIALIZED (
    SELECT version, id, published, topic, headline, length FROM _store.stories
    WHERE coalesce((published, id) > (SELECT max((published, id)) FROM known), true)
),
sums AS (
    SELECT version, sum(count * g)::BIGINT AS ratio, sum(share)::BIGINT AS cover
    FROM _store.term_counts JOIN model USING (term)
    WHERE version >= (SELECT min(version) FROM later)
    GROUP BY version
)
SELECT id, published, topic, headline AS title, coalesce(ratio, 0) / greatest(length, 1) / $one AS lift,
    coalesce(cover, 0) / $one AS cover, topic IN (SELECT topic FROM known) AS with_example
FROM later LEFT JOIN sums USING (version)
ORDER BY lift DESC, published, id;
