-- Stores what was read again. Where a credential goes, the file is to be written anew.
UPDATE _store.counters SET value = 1 WHERE name = 'unscrubbed' AND EXISTS (
    FROM _store.versions v JOIN again USING (version) WHERE (v.url, v.extra) IS DISTINCT FROM (again.url, again.extra)
);

UPDATE _store.versions
SET fingerprint = again.fingerprint, id_hash = again.id_hash, address_hash = again.address_hash, url = again.url,
    updated = again.updated, extra = again.extra
FROM again WHERE versions.version = again.version;
