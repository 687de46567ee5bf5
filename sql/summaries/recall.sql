-- The latest told sentences, and the openings of the latest stories, of each of the given topics.
SELECT s.topic, g.story, g.position, g.terms
FROM store.gists g
JOIN store.stories s USING (story)
WHERE s.topic IN (SELECT topic FROM window_topics)
QUALIFY sum(CASE WHEN g.position IS NULL THEN len(g.terms) ELSE 1 END) OVER (
    PARTITION BY s.topic, g.position IS NULL ORDER BY g.batch DESC, g.story DESC, g.position DESC
) <= CASE WHEN g.position IS NULL THEN $most_terms ELSE $most_told END
ORDER BY g.batch, g.story, g.position;
