-- The ids of every topic, or of those with a chosen story; largest first, then oldest. Under a search, those come first
-- that have the most stories about it, and the greatest share of them.
WITH found AS (
    SELECT topic, count(*) AS matching, count(*) FILTER (is_about) AS about FROM chosen GROUP BY topic
)
SELECT topic, matching, about
FROM (SELECT topic, count(*) AS size, min(story) AS first FROM _store.stories GROUP BY topic)
LEFT JOIN found USING (topic)
WHERE $every OR matching > 0
ORDER BY about * about / size DESC, CASE WHEN $is_search THEN matching END DESC, size DESC, first;
