-- What the windows from $batch on have added.
WITH touched AS (
    SELECT count(*) AS stories, bool_or(is_first) AS new FROM _store.stories WHERE batch >= $batch GROUP BY topic
)
SELECT coalesce(sum(stories), 0)::BIGINT AS added,
    (SELECT count(*) FROM _store.revisions WHERE version >= $first AND is_change) AS revised,
    (SELECT count(*) FROM _store.revisions WHERE version >= $first AND NOT is_change) AS outdated,
    (SELECT $last - $first + 1 - count(*) FROM _store.versions WHERE version BETWEEN $first AND $last) AS set_aside,
    count(*) FILTER (new) AS new_topics,
    count(*) FILTER (NOT new) AS continued_topics
FROM touched;
