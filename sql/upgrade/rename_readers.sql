-- Filters that differ only in case or spacing become one reader.
UPDATE _store.readers SET reader = names.new FROM names WHERE reader = names.old;
