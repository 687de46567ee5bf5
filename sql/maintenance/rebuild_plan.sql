-- Every stored text in the order of decision, with its new number. The texts themselves stay out of the sort.
WITH sized AS MATERIALIZED (
    SELECT version, published, updated, id, id_hash, address_hash, contested, file,
        coalesce(strlen(title), 0) + coalesce(strlen(text), 0) + coalesce(strlen(extra), 0) AS bytes
    FROM _store.versions
    WHERE version <= (SELECT max(last_version) FROM _store.windows)
)
SELECT version AS old, (row_number() OVER (ORDER BY published, id, coalesce(updated, published), version))::INTEGER AS version,
    contested OR count(*) OVER (PARTITION BY id_hash) > 1 OR count(address_hash) OVER (PARTITION BY address_hash) > 1
        AS contested,
    published, bytes, dense_rank() OVER (ORDER BY file) AS file_number
FROM sized
ORDER BY 2;
