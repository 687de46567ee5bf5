-- The rows of `keys` that are neither repeats nor forgotten, in the order of decision; then, with a null `row`, the
-- stored versions that have come again under a later stamp. A known text is no repeat if its stamp is later and
-- another text has had its id meanwhile, or if it is updated to another date.
WITH rows AS (
    SELECT row, NULL::INTEGER AS version, fingerprint, id_hash, address_hash, id, source, published, updated,
        coalesce(updated, published) AS stamp, file, file_number, bytes
    FROM keys ANTI JOIN forgotten USING (row)
    UNION ALL BY NAME
    SELECT version, fingerprint, id_hash, address_hash, id, source, published,
        coalesce(latest, updated, published) AS stamp
    FROM _store.versions SEMI JOIN keys USING (id_hash)
),
texts AS (  -- two outlets may print one text, and both number it 1
    SELECT *, CASE WHEN regexp_full_match(id, $row_number) THEN hash(fingerprint, source, address_hash)::HUGEINT
        ELSE fingerprint END AS text
    FROM rows
),
later AS (
    FROM texts
    QUALIFY row IS NULL OR (
        stamp > coalesce(max(stamp) FILTER (row IS NULL) OVER (PARTITION BY text), '-infinity')
        AND row_number() OVER (PARTITION BY text, stamp ORDER BY published DESC, file, source, address_hash, bytes, row) = 1
    )
),
turns AS (
    SELECT *, row_number() OVER by_stamp AS turn,
        row IS NULL OR text IS DISTINCT FROM lag(text) OVER by_stamp
            OR coalesce(updated <> published AND published <> lag(published) OVER by_stamp, false) AS is_version
    FROM later
    WINDOW by_stamp AS (PARTITION BY id_hash ORDER BY stamp, published, version, file, bytes, fingerprint, source, address_hash)
),
spells AS (
    SELECT *, count(*) FILTER (is_version) OVER (PARTITION BY id_hash ORDER BY turn) AS spell FROM turns
),
kept AS MATERIALIZED (
    SELECT *, nullif(max(stamp) OVER (PARTITION BY id_hash, spell), stamp) AS latest FROM spells
    QUALIFY is_version AND (row IS NOT NULL OR latest IS NOT NULL)
),
fresh AS (
    FROM kept WHERE row IS NOT NULL
),
known_ids AS (
    SELECT id_hash FROM rows WHERE row IS NULL
    UNION ALL
    SELECT id_hash FROM fresh WHERE id IN (SELECT id FROM _store.stories)
    UNION ALL
    SELECT id_hash FROM fresh GROUP BY id_hash HAVING count(*) > 1
),
known_addresses AS (
    SELECT address_hash FROM _store.versions SEMI JOIN fresh USING (address_hash)
    UNION ALL
    SELECT address_hash FROM fresh GROUP BY address_hash HAVING count(*) > 1
)
SELECT row, version, latest, published, bytes, file_number,
    coalesce(id_hash IN (FROM known_ids) OR address_hash IN (FROM known_addresses), false) AS contested
FROM kept
ORDER BY row IS NULL, published, id, turn;
