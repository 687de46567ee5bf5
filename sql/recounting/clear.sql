-- Everything that holds a term's number or hash, but for the gists.
DELETE FROM _store.terms;
DELETE FROM _store.term_counts;
DELETE FROM _store.passages;
DELETE FROM _store.weights;
