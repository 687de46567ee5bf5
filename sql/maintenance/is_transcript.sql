-- Whether any story was cut from a transcript of this id.
SELECT EXISTS (FROM _store.versions WHERE part_of = $id) AS found;
