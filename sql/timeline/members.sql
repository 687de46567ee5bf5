-- The `chosen` stories of a topic or of a storyline, if one is given.
SELECT story, s.version, s.id, s.headline, s.published::DATE AS published, coalesce(s.language, 'en') AS language,
    is_about OR NOT $is_search AS is_about
FROM _store.stories s JOIN chosen USING (story) LEFT JOIN _store.storylines l ON l.topic = s.topic
WHERE s.topic = coalesce($topic, s.topic) AND coalesce(l.storyline, s.topic) = coalesce($storyline, l.storyline, s.topic);
