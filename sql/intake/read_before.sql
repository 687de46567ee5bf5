-- Rows with neither id nor link that stand where a stored version stood, with its date and its title or its text.
WITH unnamed AS MATERIALIZED (
    FROM keys ANTI JOIN _store.versions USING (id_hash)
    WHERE address_hash IS NULL AND NOT id_given AND NOT starts_with(file, '<')
),
stored AS MATERIALIZED (
    SELECT version, file, line, published, id, id_hash, title, text
    FROM _store.versions
    SEMI JOIN unnamed USING (file, line, published)
    WHERE NOT id_given AND published BETWEEN $first AND $last
)
SELECT found.id_hash AS own, arg_min(stored.id, version) AS id, arg_min(stored.id_hash, version) AS id_hash
FROM found JOIN stored USING (file, line, published)
WHERE found.id_hash IN (SELECT id_hash FROM unnamed) AND (found.title = stored.title OR found.text = stored.text)
GROUP BY own;
