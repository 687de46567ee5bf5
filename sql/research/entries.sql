-- The stored counts of the stories in `stream`.
SELECT place, term, count, furniture, traits FROM store.term_counts c JOIN stream USING (version) ORDER BY place, c.rowid;
