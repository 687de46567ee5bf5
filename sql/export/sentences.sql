-- The sentences of the chosen stories, less those that a revision from another source dropped.
WITH changed_hands AS (
    SELECT x.story FROM versions x JOIN _store.versions v ON v.version = x.arrival
    GROUP BY x.story HAVING count(DISTINCT coalesce(v.source, '')) > 1
)
FROM sentences WHERE story IN (SELECT id FROM chosen) AND NOT (superseded AND story IN (FROM changed_hands));
