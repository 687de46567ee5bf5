-- Only the latest window's pairs are kept.
DELETE FROM _store.similarities;
