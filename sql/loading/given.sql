-- Where each given name leads after merges, and whether that topic has stories yet.
WITH led AS (
    SELECT place, coalesce(target, topic) AS topic FROM named LEFT JOIN _store.redirects USING (topic)
)
SELECT topic, topic IN (SELECT topic FROM _store.stories SEMI JOIN led USING (topic)) AS known
FROM led
ORDER BY place;
