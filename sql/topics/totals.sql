-- The size of the background.
SELECT coalesce(sum(count), 0)::BIGINT AS tokens, coalesce(max(term), 0) AS last_term,
    (SELECT count(*) FROM _store.stories) AS stories
FROM _store.terms;
