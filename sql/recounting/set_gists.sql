-- The terms of some gists.
UPDATE _store.gists SET terms = again.terms FROM again WHERE gists.rowid = again.gist;
