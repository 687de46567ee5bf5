-- The rows in which term `b` follows term `a`, for as many pairs as $room bytes hold: fixed and common ones first.
WITH counted AS MATERIALIZED (
    SELECT a, b, count(*) AS times FROM pairs GROUP BY ALL
),
terms AS MATERIALIZED (
    SELECT a AS term, sum(times) AS times FROM counted GROUP BY a
),
kept AS MATERIALIZED (
    SELECT a, b FROM counted c JOIN terms one ON one.term = a LEFT JOIN terms other ON other.term = b
    QUALIFY sum(7 + c.times * (3 + log2(greatest(1, $stories / c.times))) / 6)
        OVER (ORDER BY c.times * ln(c.times) / sqrt(one.times * coalesce(other.times, 1)) DESC, a, b) <= $room
)
SELECT a || ' ' || b AS name, list_sort(list(DISTINCT row)) AS holders,
    (SELECT count(*) FROM kept) = (SELECT count(*) FROM counted) AS is_all
FROM pairs SEMI JOIN kept USING (a, b)
GROUP BY a, b
ORDER BY a, b;
