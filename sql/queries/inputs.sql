-- The inputs that were read from a path.
SELECT name FROM store.files WHERE path = $path;
