-- Each live topic's count of each term in the window.
SELECT c.term, live.place, sum(c.count)::BIGINT AS count
FROM _store.term_counts c
JOIN _store.stories s ON s.story = c.version
JOIN live ON live.topic = s.topic::INTEGER
SEMI JOIN fresh USING (term)
GROUP BY ALL
ORDER BY ALL;
