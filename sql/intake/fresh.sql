-- The rows of `keys` that are neither repeats nor forgotten, in the order of decision.
WITH repeats AS (
    SELECT fingerprint FROM _store.versions SEMI JOIN keys USING (fingerprint)
),
forgotten AS (
    SELECT row FROM (SELECT row, unnest(marks) AS hash FROM keys) SEMI JOIN _store.forgotten USING (hash)
),
fresh AS MATERIALIZED (
    SELECT * FROM keys
    ANTI JOIN repeats USING (fingerprint)
    ANTI JOIN forgotten USING (row)
    QUALIFY row_number() OVER (PARTITION BY fingerprint ORDER BY published, file, row) = 1
),
known_ids AS (
    SELECT id FROM _store.versions SEMI JOIN fresh USING (id_hash)
    UNION ALL
    SELECT id FROM _store.stories WHERE contains(id, '~')
    UNION ALL
    SELECT id FROM fresh GROUP BY id HAVING count(*) > 1
),
known_addresses AS (
    SELECT address_hash FROM _store.versions SEMI JOIN fresh USING (address_hash)
    UNION ALL
    SELECT address_hash FROM fresh GROUP BY address_hash HAVING count(*) > 1
)
SELECT row, published, bytes, file_number,
    coalesce(id IN (FROM known_ids) OR address_hash IN (FROM known_addresses), false) AS contested
FROM fresh
ORDER BY published, id, file, row;
