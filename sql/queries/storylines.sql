-- Every storyline, or those with a chosen story; those about a search first, and else the largest.
WITH found AS (
    SELECT coalesce(storyline, topic) AS id, count(*) FILTER (is_about) AS about
    FROM chosen LEFT JOIN _store.storylines USING (topic) GROUP BY ALL
)
SELECT storylines.* FROM storylines LEFT JOIN found USING (id)
WHERE $every OR about IS NOT NULL
ORDER BY about * about / size DESC, size DESC, first_seen, id;
