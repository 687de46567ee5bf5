-- The terms in `seen` that the vocabulary holds.
SELECT language || ':' || stem AS name, term, count, stories FROM _store.terms SEMI JOIN seen USING (language, stem);
