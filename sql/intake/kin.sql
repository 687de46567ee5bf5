-- The decided stories that share an id or address with a contested row: the latest few for each, as they now read.
WITH matches AS (
    SELECT version, id_hash AS key, id, id_given FROM _store.versions
    SEMI JOIN contested USING (id_hash) WHERE version < $first
    UNION ALL
    SELECT version, address_hash, id, id_given FROM _store.versions
    SEMI JOIN contested USING (address_hash) WHERE version < $first
    UNION ALL
    SELECT s.story, c.id_hash, s.id, true FROM _store.stories s JOIN contested c USING (id) WHERE contains(s.id, '~')
),
kin AS (
    SELECT key, coalesce(r.story, m.version) AS story, min(id) FILTER (id_given) AS given_id
    FROM matches m LEFT JOIN _store.revisions r USING (version)
    GROUP BY 1, 2
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY max(version) DESC) <= $most
)
SELECT key, story, given_id, s.id, s.version, s.topic, v.published, v.title, v.text
FROM kin
JOIN _store.stories s USING (story)
JOIN _store.versions v USING (version)
ORDER BY story, key, given_id;
