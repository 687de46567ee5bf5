-- For each pair: equation 4 without the constants k, and TF-IDF products over several kinds of shared term.
-- `shared` has a row for each term that a pair shares. Traits are 1: headline; 2: lead; 4: name; 8: number.
WITH products AS (
    SELECT *, w_a::INTEGER * w_b AS ab, w_a::INTEGER * w_a AS aa, w_b::INTEGER * w_b AS bb, traits_a & traits_b AS of_both
    FROM shared
)
SELECT pair,
    sum(f_a::BIGINT * g_b + g_a::BIGINT * f_b)::BIGINT AS ratio,
    count(*) AS terms,
    max(ab) AS strongest,
    sum(ab * (of_both & 1))::BIGINT AS headline,
    sum(ab * (of_both >> 1 & 1))::BIGINT AS lead,
    sum(ab * (of_both >> 2 & 1))::BIGINT AS names,
    sum(ab * (of_both >> 3))::BIGINT AS numbers,
    sum(aa * (traits_a & 1))::BIGINT AS headline_a,
    sum(bb * (traits_b & 1))::BIGINT AS headline_b,
    sum(aa * (traits_a >> 1 & 1))::BIGINT AS lead_a,
    sum(bb * (traits_b >> 1 & 1))::BIGINT AS lead_b,
    sum(aa * (traits_a >> 2 & 1))::BIGINT AS names_a,
    sum(bb * (traits_b >> 2 & 1))::BIGINT AS names_b,
    sum(aa * (traits_a >> 2 & traits_a >> 1 & 1))::BIGINT AS subjects_a,
    sum(bb * (traits_b >> 2 & traits_b >> 1 & 1))::BIGINT AS subjects_b,
    sum(of_both & 1)::BIGINT AS headline_terms,
    sum(of_both >> 2 & 1)::BIGINT AS name_terms,
    sum(60 // (rank_a::INTEGER + 2))::BIGINT AS keys_a,  -- how many of its strongest terms each story shares
    sum(60 // (rank_b::INTEGER + 2))::BIGINT AS keys_b,
    sum((ab >> 8) * rarity)::BIGINT AS rarity,
    max(rarity * (of_both & 8 = 0)::INTEGER) AS rarest
FROM products
GROUP BY pair;
