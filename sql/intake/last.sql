-- Where numbering goes on, and what an interrupted call has left.
WITH windows AS (
    SELECT coalesce(max(batch), 0) AS batch, coalesce(max(last_version), 0) AS version, max(run) AS run,
        coalesce(bool_or(NOT decided), false) AS unfinished
    FROM _store.windows
)
SELECT batch, version, unfinished, (SELECT count(*) FROM _store.rejects) AS rejects,
    (SELECT count(*) FROM _store.files) AS files,
    coalesce(greatest(run, (SELECT max(run) FROM _store.files)), 0) AS run,
    coalesce((SELECT max(version) FROM _store.versions) > version, false) AS left_over
FROM windows;
