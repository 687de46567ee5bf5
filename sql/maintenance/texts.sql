-- What the marks of some versions are made from.
SELECT id_hash, address_hash, id, id_given, published, title, text, source FROM _store.versions SEMI JOIN wanted USING (version);
