-- The files that were recorded after the $known that were there.
SELECT name FROM _store.files OFFSET $known;
