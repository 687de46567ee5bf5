-- How much each day matters: the stories that speak of it, thrice those that still do after a week, and a little those
-- that came out on it or look ahead to it. A day well outside the coverage is background or a plan, and counts for little.
-- Before the first story, six days back is likely a misreading: "Friday" in a story of Thursday, from a later time zone.
WITH coverage AS (
    SELECT min(day + days_later::INTEGER) AS since, max(day + days_later::INTEGER) AS until FROM said
)
SELECT day, (count(DISTINCT story) FILTER (is_dated AND days_later >= 0 AND (days_later <> 6 OR day >= since)) + 2 * count(DISTINCT story) FILTER (days_later > 7)
        + 0.1 * count(DISTINCT story)) * CASE WHEN day BETWEEN since - 7 AND until THEN 1 ELSE 0.02 END::DOUBLE AS worth,
    bool_or(days_later = 0) AS has_stories
FROM said, coverage
WHERE day BETWEEN coalesce($since::DATE, '-infinity') AND coalesce($until::DATE, 'infinity')
GROUP BY day, since, until
ORDER BY day;
