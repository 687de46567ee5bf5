-- Of each topic's recent stories, the latest told sentences and the latest openings. $since skips old row groups.
SELECT s.topic, g.story, g.position, g.terms
FROM _store.gists g
JOIN recent s USING (story)
WHERE g.batch >= $since
QUALIFY sum(CASE WHEN g.position IS NULL THEN len(g.terms) ELSE 1 END) OVER (
    PARTITION BY s.topic, g.position IS NULL ORDER BY g.batch DESC, g.story DESC, g.position DESC
) <= CASE WHEN g.position IS NULL THEN $most_terms ELSE $most_told END
ORDER BY g.batch, g.story, g.position;
