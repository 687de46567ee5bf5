-- Takes the versions in `gone` out of the background.
UPDATE _store.terms SET count = terms.count - less.count, stories = terms.stories - less.stories
FROM (
    SELECT term, sum(count) AS count, count(*) FILTER (traits & 16 = 0) AS stories
    FROM _store.term_counts SEMI JOIN gone USING (version)
    GROUP BY term
) less
WHERE terms.term = less.term;
