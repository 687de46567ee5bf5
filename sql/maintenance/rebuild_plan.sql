-- Every stored text in the order of decision, with its new number.
SELECT version AS old, (row_number() OVER (ORDER BY published, id, coalesce(updated, published), version))::INTEGER AS version, published,
    contested OR count(*) OVER (PARTITION BY id_hash) > 1 OR count(address_hash) OVER (PARTITION BY address_hash) > 1
        AS contested,
    coalesce(strlen(title), 0) + coalesce(strlen(text), 0) + coalesce(strlen(extra), 0) AS bytes,
    dense_rank() OVER (ORDER BY file) AS file_number
FROM _store.versions
WHERE versions.version <= (SELECT max(last_version) FROM _store.windows)
ORDER BY 2;
