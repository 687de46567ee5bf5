-- What is there, and what is pending.
SELECT count(*) AS stories,
    (SELECT coalesce(sum(last_version - first_version + 1), 0)::BIGINT FROM _store.windows WHERE NOT decided) AS pending,
    count(DISTINCT topic) AS topics,
    (SELECT count(*) FROM _store.sentences) AS sentences,
    (SELECT count(*) FROM _store.files) AS files,
    (SELECT count(*) FROM _store.rejects) AS rejects,
    min(published) AS first_seen,
    max(published) AS last_seen,
    (SELECT max(version) FROM _store.migrations) AS format,
    (SELECT value = 1 FROM _store.counters WHERE name = 'unscrubbed') AS forget_pending
FROM _store.stories;
