-- The sentences of some stories, with the day of each one's story.
SELECT x.rowid AS sentence, story, text, (published::DATE - DATE '1970-01-01')::INTEGER AS published
FROM _store.sentences x JOIN _store.stories USING (story)
WHERE story BETWEEN $first AND $last;
