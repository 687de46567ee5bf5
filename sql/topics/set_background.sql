-- The new totals of known terms.
UPDATE _store.terms SET count = counted.count, stories = counted.stories
FROM counted WHERE terms.term = counted.term;
