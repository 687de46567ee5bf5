-- For each of `pairs`: equation 4 without the constants k, and TF-IDF products over several kinds of shared term.
-- Story a is in the window, whose weights are `fresh`. Traits are 1: headline; 2: lead; 4: name; 8: number.
WITH models AS (
    SELECT story, term, rank, f, g, w, traits FROM _store.weights WHERE day BETWEEN $since AND $until
    UNION ALL
    SELECT story, term, rank, f, g, w, traits FROM fresh
),
shared AS (
    SELECT pair, a.f::BIGINT * b.g + a.g::BIGINT * b.f AS ratio, a.w::INTEGER AS a, b.w::INTEGER AS b,
        a.traits AS of_a, b.traits AS of_b, a.traits & b.traits AS of_both,
        a.rank::INTEGER AS rank_a, b.rank::INTEGER AS rank_b, rarity
    FROM models b
    JOIN pairs ON pairs.b = b.story
    JOIN fresh a ON a.story = pairs.a AND a.term = b.term
)
SELECT pair,
    sum(ratio)::BIGINT AS ratio,
    count(*) AS terms,
    sum(a * b)::BIGINT AS cosine,
    max(a * b) AS strongest,
    sum(a * b * (of_both & 1))::BIGINT AS headline,
    sum(a * b * (of_both >> 1 & 1))::BIGINT AS lead,
    sum(a * b * (of_both >> 2 & 1))::BIGINT AS names,
    sum(a * b * (of_both >> 3))::BIGINT AS numbers,
    sum(a * a * (of_a & 1))::BIGINT AS headline_a,
    sum(b * b * (of_b & 1))::BIGINT AS headline_b,
    sum(a * a * (of_a >> 1 & 1))::BIGINT AS lead_a,
    sum(b * b * (of_b >> 1 & 1))::BIGINT AS lead_b,
    sum(60 // (rank_a + 2))::BIGINT AS keys_a,  -- how many of its strongest terms each story shares
    sum(60 // (rank_b + 2))::BIGINT AS keys_b,
    sum((a * b >> 8) * rarity)::BIGINT AS rarity,
    max(rarity * (of_both & 8 = 0)::INTEGER) AS rarest
FROM shared
GROUP BY pair;
