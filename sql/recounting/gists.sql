-- The text of each gist of some stories: a told sentence, or the opening of the story.
SELECT g.rowid AS gist, s.language, g.position IS NULL AS is_opening,
    coalesce(x.text, left(concat_ws(chr(10), v.title, v.text), 2500)) AS text
FROM _store.gists g
JOIN _store.stories s USING (story)
JOIN (FROM _store.versions WHERE version BETWEEN $first AND $last) v ON v.version = s.story
LEFT JOIN (FROM _store.sentences WHERE story BETWEEN $first AND $last) x ON x.story = g.story AND x.position = g.position
WHERE g.story BETWEEN $first AND $last;
