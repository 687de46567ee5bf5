-- Rows with neither id nor link that stand where a stored version stood, with its date, title and text, or one that it
-- lacked. Any other difference may be a new story in a file that was written again.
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
WHERE found.id_hash IN (SELECT id_hash FROM unnamed)
    AND (stored.title IS NULL OR stored.title = found.title) AND (stored.text IS NULL OR stored.text = found.text)
GROUP BY own;
