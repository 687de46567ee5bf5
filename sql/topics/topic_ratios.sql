-- Equation 4, averaged over each live topic's members, without the constants k.
-- Sim is linear in either story, so the mean over members is one product with their mean f and g.
WITH members AS (
    SELECT s.story, live.place, live.size FROM _store.stories s JOIN live ON live.topic = s.topic::INTEGER
),
means AS (
    SELECT place, term, round(sum(f) / size)::BIGINT AS f, round(sum(g) / size)::BIGINT AS g
    FROM _store.weights JOIN members USING (story) SEMI JOIN fresh USING (term)
    GROUP BY place, size, term
)
SELECT fresh.story, means.place, sum(fresh.f * means.g + fresh.g * means.f)::BIGINT AS ratio
FROM fresh JOIN means USING (term)
GROUP BY ALL;
