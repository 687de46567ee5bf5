-- The sentences that a rebuild has told, with the old numbers of their `stories`.
SELECT story, position, x.batch, old_story, old_batch FROM _store.sentences x LEFT JOIN stories_again USING (story) WHERE selected;
