-- The decided stories that a contested row may be a version of, as they now read: the latest few with its id, and with
-- its address, and any that has had its very text.
WITH keys AS (
    SELECT DISTINCT unnest([id_hash, address_hash, fingerprint]) AS key FROM contested
),
matches AS (
    SELECT version, key
    FROM (SELECT version, unnest([id_hash, address_hash, fingerprint]) AS key FROM _store.versions WHERE version < $first)
    SEMI JOIN keys USING (key)
    UNION ALL
    SELECT s.story, c.id_hash FROM _store.stories s JOIN contested c USING (id)
),
kin AS MATERIALIZED (
    SELECT key, coalesce(r.story, m.version) AS story, max(version) AS last
    FROM matches m LEFT JOIN _store.revisions r USING (version)
    GROUP BY 1, 2
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY last DESC) <= $most
),
named AS (
    SELECT coalesce(r.story, v.version) AS story FROM _store.versions v LEFT JOIN _store.revisions r USING (version)
    WHERE id_given AND version < $first AND coalesce(r.story, v.version) IN (SELECT story FROM kin)
)
SELECT key, story, story IN (FROM named) AS has_given_id, s.id, s.version, v.address_hash, v.published,
    v.updated, v.latest, v.title, v.text, v.source, v.file, v.run, v.line, v.part_of
FROM kin
JOIN _store.stories s USING (story)
JOIN _store.versions v USING (version)
ORDER BY last, key;
