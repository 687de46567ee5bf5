-- The rejected rows that go with the doomed stories. Where a row did not give its source or date, its text and its file
-- speak for it, and in doubt it goes: the input file still has it. $escaped are $sources as JSON may write them.
WITH texts AS MATERIALIZED (
    SELECT version, file, run, coalesce(story, version) IN (SELECT story FROM doomed) AS goes
    FROM _store.versions LEFT JOIN _store.revisions USING (version)
),
calls AS (
    SELECT file, run, bool_or(goes) AS some_go, bool_and(goes) AS all_go FROM texts GROUP BY file, run
),
named AS (  -- what a row may hold of a story that is forgotten by its id
    SELECT id, source, list_filter([title, left(text, 60), url], lambda part: length(part) >= 12) AS parts
    FROM _store.versions SEMI JOIN (FROM texts WHERE goes) USING (version)
    WHERE len($ids::VARCHAR[]) > 0
)
SELECT r.rowid AS number
FROM _store.rejects r LEFT JOIN calls USING (file, run)
WHERE CASE WHEN len($ids::VARCHAR[]) > 0 THEN
    all_go AND r.id IS NULL OR EXISTS (
        FROM named n
        WHERE r.id = n.id AND coalesce(r.source = n.source, true)
            OR r.id IS NULL AND length(n.id) > 5 AND contains(raw, n.id)
            OR list_bool_or(list_transform(parts, lambda part: contains(raw, part)))
    )
ELSE
    (len($sources::VARCHAR[]) > 0 OR $before::TIMESTAMP IS NOT NULL)
    AND (len($sources::VARCHAR[]) = 0 OR coalesce(
        list_contains(list_transform($sources::VARCHAR[], lambda name: lower(name)), lower(r.source)),
        some_go OR list_bool_or(list_transform($sources::VARCHAR[] || $escaped::VARCHAR[], lambda name: contains(lower(raw), lower(name))))
    ))
    AND ($before::TIMESTAMP IS NULL OR coalesce(
        r.published < $before::TIMESTAMP,
        some_go OR r.run < (SELECT max(run) FROM calls WHERE all_go) AND calls.file IS NULL
    ))
END;
