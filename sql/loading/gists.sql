-- The gists in `recent`. $since skips old row groups.
SELECT number, language, batch, story, position, day, terms
FROM _store.gists g JOIN recent ON gist = g.rowid
WHERE g.rowid >= $since
ORDER BY batch, story, position NULLS FIRST;
