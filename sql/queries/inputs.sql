-- The inputs that were read from a path.
SELECT name FROM _store.files WHERE path = $path;
