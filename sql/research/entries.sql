-- The stored counts of the stories in `stream`.
SELECT place, term, count, furniture, traits FROM _store.term_counts c JOIN stream USING (version) ORDER BY place, c.rowid;
