-- Adds what some windows `counted` to the background.
UPDATE _store.terms SET count = terms.count + more.count, stories = terms.stories + more.stories
FROM (SELECT term, sum(count) AS count, sum(stories) AS stories FROM counted ANTI JOIN new_terms USING (term) GROUP BY term) more
WHERE terms.term = more.term;

INSERT INTO _store.terms
SELECT term, stem, count, stories, language
FROM new_terms JOIN (SELECT term, sum(count) AS count, sum(stories) AS stories FROM counted GROUP BY term) USING (term)
ORDER BY term;
