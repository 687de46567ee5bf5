-- The stems of the `wanted` terms.
SELECT stem FROM _store.terms SEMI JOIN wanted USING (term) ORDER BY term;
