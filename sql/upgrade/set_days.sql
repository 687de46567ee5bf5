-- The day that each sentence speaks of.
UPDATE _store.sentences SET day = found.day FROM found WHERE sentences.rowid = found.sentence AND found.day IS NOT NULL;
