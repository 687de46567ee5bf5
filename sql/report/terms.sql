-- For each term and set of endings, the `stories` that hold it, as twice their row, plus one if they are about it.
-- Names, and then rare terms, get all their holders; when $room bytes are spent, a term `is_cut` to those that are about it.
WITH held AS MATERIALIZED (
    SELECT term, coalesce(endings, 255) AS endings, row,
        traits & $fields > 0 OR count - furniture >= greatest($times, $share * length) AS is_about,
        traits & $name > 0 AS is_name
    FROM _store.term_counts JOIN stories USING (version)
    WHERE count > furniture
),
counted AS (
    SELECT term, count(*) AS holders, count(*) FILTER (is_about) AS about, avg(is_name::INTEGER) > 0.5 AS is_name,
        (3.6 + log2((SELECT count(*) FROM stories) / holders)) / 6 AS each  -- a holder's bytes, when packed
    FROM held GROUP BY term
),
priced AS MATERIALIZED (
    SELECT term, whole > least AND sum(least) OVER () + sum(whole - least) OVER (ORDER BY is_name DESC, holders, term) > $room AS is_cut,
        CASE WHEN is_cut THEN least ELSE whole END AS bytes
    FROM (SELECT *, 11 + holders * each AS whole, 11 * sign(about) + about * each AS least FROM counted)
)
SELECT language || ':' || stem AS name, endings, is_cut, list_sort(list(2 * row + is_about::INTEGER)) AS holders,
    bytes / count(*) OVER (PARTITION BY term) AS bytes
FROM held JOIN priced USING (term) JOIN _store.terms USING (term)
WHERE is_about OR NOT is_cut
GROUP BY term, name, endings, is_cut, priced.bytes
ORDER BY name, endings;
