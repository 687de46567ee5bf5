-- Windows follow each other without a gap, are decided in order, and only a decided one has stories.
SELECT format('window {} does not follow the one before', batch) AS fault FROM _store.windows
WINDOW earlier AS (ORDER BY batch)
QUALIFY batch <> row_number() OVER earlier
    OR first_version <> lag(last_version, 1, 0) OVER earlier + 1
    OR decided AND NOT lag(decided, 1, true) OVER earlier
UNION ALL
SELECT format('story {} is in no decided window', id) FROM _store.stories LEFT JOIN _store.windows USING (batch)
WHERE NOT coalesce(decided AND story BETWEEN first_version AND last_version, false);
