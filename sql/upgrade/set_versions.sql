-- Stores what was read again. Where a credential goes, the file is to be written anew.
UPDATE _store.counters SET value = 1 WHERE name = 'unscrubbed' AND EXISTS (
    FROM _store.versions v JOIN again USING (version)
    WHERE (v.id, v.source, v.url, v.extra) IS DISTINCT FROM (coalesce(given_id, v.id), again.source, again.url, again.extra)
);

-- In a rejected row of a table with a column of credentials, any cell may be one.
UPDATE _store.rejects SET raw = '' WHERE NOT starts_with(raw, '{')
    AND file IN (SELECT file FROM _store.versions JOIN again USING (version) WHERE has_secret_column);

UPDATE _store.stories SET id = replace(stories.id, v.id, given_id)
FROM _store.versions v JOIN again USING (version) WHERE stories.story = v.version AND v.id <> given_id;

UPDATE _store.versions
SET fingerprint = again.fingerprint, id_hash = again.id_hash, address_hash = again.address_hash,
    id = coalesce(given_id, id), source = again.source, url = again.url, updated = again.updated, extra = again.extra,
    image = again.image
FROM again WHERE versions.version = again.version;
