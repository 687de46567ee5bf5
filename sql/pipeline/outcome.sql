-- What the windows from $batch on have added.
WITH touched AS (
    SELECT count(*) AS stories, bool_or(is_first) AS new FROM _store.stories WHERE batch >= $batch GROUP BY topic
)
SELECT coalesce(sum(stories), 0)::BIGINT AS added,
    (SELECT count(*) FROM _store.revisions WHERE version >= $version) AS revised,
    count(*) FILTER (new) AS new_topics,
    count(*) FILTER (NOT new) AS continued_topics
FROM touched;
