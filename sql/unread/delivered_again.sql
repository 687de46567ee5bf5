-- In the old database: what a reader was given, by the stories' new numbers. A search also gives sentences that were held back.
SELECT DISTINCT again.story, position FROM _store.delivered d JOIN stories_again again ON old_story = d.story WHERE reader = $reader;
