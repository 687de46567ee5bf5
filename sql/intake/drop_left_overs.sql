-- Versions that an interrupted call stored before it gave them windows.
DELETE FROM _store.versions WHERE version > $version;
