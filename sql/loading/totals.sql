-- The size of the background, and the last ids given.
SELECT coalesce(sum(count), 0)::BIGINT AS tokens, (SELECT count(*) FROM _store.stories) AS stories,
    coalesce(max(term), 0) AS last_term, (SELECT value FROM _store.counters WHERE name = 'topic') AS last_topic
FROM _store.terms;
