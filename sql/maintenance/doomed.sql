-- The stories that meet each of the conditions given, and none if no condition is. A source's case does not count,
-- and a story is from a source if any of its versions is. A transcript's id names all its parts.
WITH from_sources AS (
    SELECT coalesce(story, version) FROM _store.versions LEFT JOIN _store.revisions USING (version)
    WHERE lower(source) IN (SELECT lower(unnest($sources::VARCHAR[])))
)
SELECT s.story, s.version, s.copy_of, s.id, s.published, v.source, s.headline AS title
FROM _store.stories s JOIN _store.versions v USING (version)
WHERE (len($ids::VARCHAR[]) + len($sources::VARCHAR[]) > 0 OR $before::TIMESTAMP IS NOT NULL)
    AND (len($ids::VARCHAR[]) = 0 OR s.id IN (SELECT unnest($ids::VARCHAR[])) OR v.part_of IN (SELECT unnest($ids::VARCHAR[])))
    AND (len($sources::VARCHAR[]) = 0 OR s.story IN (FROM from_sources))
    AND s.published < coalesce($before::TIMESTAMP, 'infinity')
ORDER BY s.published, s.id;
