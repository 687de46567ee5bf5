-- The size of the background.
SELECT coalesce(sum(count), 0)::BIGINT AS tokens, coalesce(max(term), 0) AS last_term,
    (SELECT count(*) FROM store.stories) AS stories
FROM store.terms;
