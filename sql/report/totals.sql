-- How much there is to show. `hours` alternates an hour from 1970 and its stories.
WITH hours AS (
    SELECT floor(minute / 60)::BIGINT AS hour, count(*) AS stories FROM members GROUP BY hour
)
SELECT count(*) AS stories, count(DISTINCT topic) AS topics, count(DISTINCT source) AS sources,
    (SELECT count(*) FROM _store.sentences SEMI JOIN members USING (story) WHERE selected) AS sentences,
    (SELECT coalesce(flatten(list_sort(list([hour, stories]))), []) FROM hours) AS hours
FROM members;
