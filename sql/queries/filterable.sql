-- What --where sees: each story between two times, with the columns of its topic, and its names in full and as written.
SELECT s.story AS number, s.version, CASE WHEN $id_is_topic THEN s.topic ELSE s.id END AS id, s.id AS story,
    s.published, v.title, v.text, v.source, v.url, v.file, s.length, s.topic, s.score, s.is_first,
    original.id AS copy_of, s.first_score, v.extra::JSON AS extra, s.story AS arrival, s.language, v.image,
    t.label, t.size, t.first_seen, t.last_seen, t.frozen, t.muted, t.storyline, coalesce(n.names, []) AS names
FROM _store.stories s
JOIN _store.versions v USING (version)
JOIN topics t ON t.id = s.topic
LEFT JOIN (
    SELECT story, list_distinct(list(name) || list(written)) AS names FROM _store.full_names('named')
    WHERE $with_names GROUP BY story
) n ON n.story = s.story
LEFT JOIN _store.stories original ON original.story = s.copy_of
WHERE s.story >= $first
    AND s.published BETWEEN coalesce($since::TIMESTAMP, '-infinity') AND coalesce($until::TIMESTAMP, 'infinity');
