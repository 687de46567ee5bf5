-- The $most names that the most `stories` of each `part` hold, those at their top counting thrice; and $also these.
WITH counted AS (
    SELECT part, name, mode(kind ORDER BY kind) AS kind, count(DISTINCT story) AS stories,
        count(DISTINCT story) + 2 * count(DISTINCT story) FILTER (is_prominent) AS weight, sum(count)::BIGINT AS count
    FROM _store.full_names JOIN stories USING (story)
    GROUP BY ALL
)
SELECT part, name, kind, stories, count FROM counted
QUALIFY row_number() OVER (PARTITION BY part ORDER BY weight DESC, count DESC, name) <= $most OR name IN $also
ORDER BY part, weight DESC, count DESC, name;
