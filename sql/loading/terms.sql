-- The stems in `seen` that the vocabulary holds.
SELECT stem, term, count, stories FROM _store.terms SEMI JOIN seen USING (stem);
