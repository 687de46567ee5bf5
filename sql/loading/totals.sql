-- The size of each language's background.
SELECT language, coalesce(tokens, 0)::BIGINT AS tokens, coalesce(stories, 0) AS stories, coalesce(last_term, 0) AS last_term
FROM (SELECT language, sum(count) AS tokens, max(term) AS last_term FROM _store.terms GROUP BY language)
FULL JOIN (SELECT language, count(*) AS stories FROM _store.stories GROUP BY language) USING (language);
