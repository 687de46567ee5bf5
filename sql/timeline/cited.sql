-- The sentences of a timeline, with their sources.
SELECT day, best.text, story_id AS story, source, url, position, v.published
FROM best JOIN (SELECT story, version, id AS story_id FROM members) m USING (story) JOIN _store.versions v USING (version)
ORDER BY day, turn;
