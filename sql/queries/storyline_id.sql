-- The living storyline that an id stands for: the one that it joined; or, if all its topics were merged away, theirs.
WITH own AS (
    SELECT coalesce((SELECT storyline FROM _store.storylines WHERE topic = $id), $id) AS id
),
ends AS (
    SELECT id, 0 AS turn FROM own
    UNION ALL
    SELECT coalesce(storyline, target), 1 FROM _store.redirects r LEFT JOIN _store.storylines l ON l.topic = target WHERE r.topic = $id
)
SELECT id FROM ends
WHERE id IN (SELECT coalesce(storyline, topic) FROM _store.stories LEFT JOIN _store.storylines USING (topic))
ORDER BY turn
LIMIT 1;
