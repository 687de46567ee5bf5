-- The topics of the stories between two numbers.
SELECT topic FROM _store.stories WHERE story BETWEEN $first AND $last ORDER BY story;
