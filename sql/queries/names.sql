-- The names in the `chosen` stories, those in the most first.
SELECT name, mode(kind ORDER BY kind) AS kind, count(DISTINCT story) AS stories, count(DISTINCT n.topic) AS topics,
    sum(count)::BIGINT AS count, min(published) AS first_seen, max(published) AS last_seen
FROM _store.full_names n SEMI JOIN chosen USING (story) JOIN _store.stories USING (story)
GROUP BY name
ORDER BY stories DESC, count DESC, name;
