-- The stories that the merges in `merged` change: those that move, and those that are no longer first.
WITH sides AS (
    SELECT topic, target FROM merged UNION SELECT target, target FROM merged
),
members AS (
    SELECT story, topic, target, topic <> target AS moves, is_first AS was_first,
        is_first AND story = min(story) FILTER (is_first) OVER (PARTITION BY target) AS is_first
    FROM _store.stories JOIN sides USING (topic)
)
SELECT story, topic, target, moves, is_first FROM members WHERE moves OR is_first <> was_first ORDER BY story;
