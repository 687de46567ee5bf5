-- Only the latest window's pairs are kept.
DELETE FROM _store.similarities;
INSERT INTO _store.similarities FROM scored;
