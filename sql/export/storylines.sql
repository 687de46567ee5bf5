-- The chosen stories' storylines, each labelled by one of those stories.
SELECT l.* REPLACE (own.label AS label)
FROM storylines l
JOIN (
    SELECT coalesce(storyline, topic) AS id, arg_max(headline, (copy_of IS NULL, typicality, -story)) AS label
    FROM _store.stories SEMI JOIN chosen USING (story) LEFT JOIN _store.storylines USING (topic) GROUP BY ALL
) own USING (id);
