-- Every decided version, as `Resolved` has it. One that has counts was once its story's current text.
WITH owned AS (
    SELECT story AS version, story FROM _store.stories UNION ALL SELECT version, story FROM _store.revisions
),
known AS (
    SELECT owned.version, story, s.id, s.published, owned.version = story AS is_new,
        is_new OR owned.version = s.version OR owned.version IN (SELECT version FROM _store.term_counts) AS was_current
    FROM owned JOIN _store.stories s USING (story)
),
sizes AS (
    SELECT version, coalesce(strlen(title), 0) + coalesce(strlen(text), 0) AS bytes FROM _store.versions
)
SELECT version, story, id, published, is_new,
    coalesce(CASE WHEN was_current THEN lag(version) OVER (PARTITION BY story, was_current ORDER BY version) END, 0) AS replaces,
    was_current AS is_change, false AS corrects_date, batch, bytes
FROM known JOIN sizes USING (version) ASOF JOIN _store.windows ON version >= first_version
ORDER BY version;
