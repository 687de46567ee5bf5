-- Whether anything was ever forgotten.
SELECT EXISTS (FROM _store.forgotten) AS found;
