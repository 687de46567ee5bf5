-- The chosen stories' topics, each labelled by a user or by one of those stories.
SELECT t.* REPLACE (coalesce(renamed.label, own.label) AS label)
FROM topics t
JOIN (
    SELECT topic AS id, arg_max(headline, (copy_of IS NULL, typicality, -story)) AS label
    FROM _store.stories SEMI JOIN chosen USING (story) GROUP BY topic
) own USING (id)
LEFT JOIN _store.corrections renamed ON kind = 'rename' AND renamed.topic = id;
