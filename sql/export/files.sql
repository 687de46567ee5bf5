-- The files that the chosen stories came from.
FROM files WHERE file IN (SELECT file FROM _store.versions SEMI JOIN chosen USING (version));
