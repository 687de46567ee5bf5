-- The texts that the chosen stories have had from their present source.
SELECT x.* FROM versions x
JOIN chosen ON chosen.id = x.story
JOIN _store.versions own ON own.version = x.arrival
JOIN _store.versions current ON current.version = chosen.version
WHERE own.source IS NOT DISTINCT FROM current.source;
