-- The new totals of known terms.
UPDATE store.terms SET count = counted.count, stories = counted.stories
FROM counted WHERE terms.term = counted.term;
