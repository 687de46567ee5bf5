-- Ranges of story numbers, so that a join of their terms or sentences fits in memory.
SELECT min(story) AS first, max(story) AS last FROM _store.stories GROUP BY story // $size ORDER BY first;
