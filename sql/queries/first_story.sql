-- The lowest story number that the windows after one added or revised.
WITH later AS (
    SELECT coalesce(max(last_version), 0) + 1 AS version FROM _store.windows WHERE batch <= $after
)
SELECT least(version, (SELECT min(story) FROM _store.revisions r WHERE r.version >= later.version)) AS story FROM later;
