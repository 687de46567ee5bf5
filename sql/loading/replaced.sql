-- The counts of the versions in `gone`, with their terms' totals.
SELECT version AS story, language || ':' || stem AS name, term, c.count, traits, 0 AS word, 0 AS endings,
    t.count AS total, stories
FROM _store.term_counts c SEMI JOIN gone USING (version) JOIN _store.terms t USING (term)
ORDER BY version;
