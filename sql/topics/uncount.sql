-- Takes the versions in `gone` out of the background.
UPDATE store.terms SET count = terms.count - less.count, stories = terms.stories - less.stories
FROM (
    SELECT term, sum(count) AS count, count(*) AS stories
    FROM store.term_counts SEMI JOIN gone USING (version)
    GROUP BY term
) less
WHERE terms.term = less.term;
