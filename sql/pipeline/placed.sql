-- For each version of a window, its story as stored.
SELECT story, s.topic, s.published, s.is_first, s.copy_of, kind
FROM resolved JOIN _store.stories s USING (story)
ORDER BY resolved.version;
