-- The stories that stay, and have the same original as a doomed one.
SELECT s.id, s.published, v.source, s.headline AS title, min(doomed.id) AS same_as
FROM _store.stories s
JOIN _store.versions v USING (version)
JOIN doomed ON coalesce(doomed.copy_of, doomed.story) = coalesce(s.copy_of, s.story)
WHERE s.story NOT IN (SELECT story FROM doomed)
GROUP BY ALL
ORDER BY s.published, s.id;
