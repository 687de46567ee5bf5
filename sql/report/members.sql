-- What the other steps need of each chosen story. Times are in minutes from 1970.
SELECT s.story, s.version, s.topic, floor(epoch(s.published) / 60)::BIGINT AS minute, s.copy_of, s.typicality,
    CASE WHEN v.source IS NOT NULL THEN hash(v.source) END AS source
FROM _store.stories s SEMI JOIN chosen USING (story)
JOIN _store.versions v USING (version);
