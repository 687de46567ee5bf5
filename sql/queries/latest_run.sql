-- The last decided window, and the last before the latest ingest that added stories or sentences.
WITH added AS (
    SELECT greatest((SELECT max(batch) FROM _store.stories), (SELECT max(batch) FROM _store.sentences)) AS batch
)
SELECT coalesce(max(batch) FILTER (run < (SELECT run FROM _store.windows SEMI JOIN added USING (batch))), 0) AS before,
    coalesce(max(batch) FILTER (decided), 0) AS last
FROM _store.windows;
