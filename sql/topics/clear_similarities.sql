-- Only the latest window's pairs are kept.
DELETE FROM store.similarities;
