-- The counts of the versions in `gone`, with their terms' totals.
SELECT version AS story, stem, term, c.count, traits, t.count AS total, stories
FROM _store.term_counts c SEMI JOIN gone USING (version) JOIN _store.terms t USING (term)
ORDER BY version;
