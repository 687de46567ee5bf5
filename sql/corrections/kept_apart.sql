-- The topics that the engine may not merge into others: those that a user has moved stories between, renamed or muted.
WITH touched AS (
    SELECT unnest([topic, from_topic]) AS topic FROM _store.corrections WHERE kind <> 'merge'
)
SELECT DISTINCT coalesce(target, topic) AS topic FROM touched LEFT JOIN _store.redirects USING (topic)
WHERE topic IS NOT NULL
ORDER BY ALL;
