-- What is rising, given a row in `held` for each story that holds an `id`. `usual` is how many of the recent `stories`
-- it would have at its earlier share of them. `rise` is how many standard deviations above that it is, as a Poisson count.
WITH feed AS (
    SELECT count(*) FILTER (is_recent) / greatest(count(*) FILTER (NOT is_recent), 1) AS ratio FROM stories
),
counted AS (
    SELECT id, count(*) FILTER (is_recent) AS recent, count(*) FILTER (NOT is_recent) AS earlier, earlier * ratio AS usual
    FROM held, feed GROUP BY id, ratio
)
SELECT *, (recent - usual) / sqrt(usual + 1) AS rise FROM counted
WHERE recent >= 2 AND recent >= 1.5 * usual AND rise >= 1
ORDER BY rise DESC, id;
