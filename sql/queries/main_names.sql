-- The $most names that the most `stories` of each `part` hold, those at their top counting thrice; and $also these.
WITH held AS (
    SELECT story, name, min(kind) AS kind, bool_or(is_prominent) AS is_prominent, sum(count) AS count
    FROM _store.full_names('stories') GROUP BY ALL
),
counted AS (
    SELECT part, name, arg_max(kind, (count, story)) AS kind, count(*) AS stories,
        count(*) + 2 * count(*) FILTER (is_prominent) AS weight, sum(count)::BIGINT AS count
    FROM held JOIN stories USING (story)
    GROUP BY ALL
)
SELECT part, name, kind, stories, count FROM counted
QUALIFY row_number() OVER (PARTITION BY part ORDER BY weight DESC, count DESC, name) <= $most OR name IN $also
ORDER BY part, weight DESC, count DESC, name;
