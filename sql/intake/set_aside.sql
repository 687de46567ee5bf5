-- Moves the one version of the `failed` window to the rejects, as a line of JSON that can be ingested again.
INSERT INTO _store.rejects
SELECT file, line, reason, json_merge_patch(coalesce(extra, '{}'), to_json({
    id: CASE WHEN id_given THEN id END, published: published, title: title, text: text, source: source, url: url
}))::VARCHAR AS raw, id, source, published, run
FROM _store.versions JOIN failed ON version = first_version
WHERE raw NOT IN (SELECT raw FROM _store.rejects);

DELETE FROM _store.versions WHERE version IN (SELECT first_version FROM failed);
UPDATE _store.windows SET decided = true WHERE batch IN (SELECT batch FROM failed);
