-- The topics with a story between two days: the days on which they had one there, and their sums over all members.
WITH dated AS (
    SELECT topic::INTEGER AS topic, published::DATE - DATE '1970-01-01' AS day, length, k
    FROM _store.stories WHERE length > 0
)
SELECT topic, list(DISTINCT day::INTEGER) FILTER (day BETWEEN $since AND $until) AS days,
    count(*) AS size, sum(length)::BIGINT AS length, sum(k)::BIGINT AS k
FROM dated
GROUP BY topic
HAVING days IS NOT NULL
ORDER BY topic;
