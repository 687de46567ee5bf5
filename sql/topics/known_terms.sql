-- The stems in `seen` that the vocabulary holds.
SELECT place, term, count, stories FROM _store.terms JOIN seen USING (stem);
