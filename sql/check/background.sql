-- The background is the sum of the term counts of every story's current text.
WITH sums AS (
    SELECT term, sum(count) AS count, count(*) FILTER (traits & 16 = 0) AS stories
    FROM _store.term_counts SEMI JOIN _store.stories USING (version)
    GROUP BY term
)
SELECT format('term {} has a count of {} in {} stories, not {} in {}', coalesce(stem, term::VARCHAR),
    coalesce(t.count, 0), coalesce(t.stories, 0), coalesce(s.count, 0), coalesce(s.stories, 0)) AS fault
FROM _store.terms t FULL JOIN sums s USING (term)
WHERE (t.count, t.stories) IS DISTINCT FROM (coalesce(s.count, 0), coalesce(s.stories, 0))
UNION ALL
SELECT format('term {} is listed twice', stem) FROM _store.terms GROUP BY language, stem HAVING count(*) > 1;
