-- Equation 4, without the constants k, for the pairs of a window that share a term.
SELECT a.story AS a, b.story AS b, sum(a.f::BIGINT * b.g + a.g::BIGINT * b.f)::BIGINT AS ratio
FROM fresh a JOIN fresh b ON a.term = b.term AND a.story < b.story
GROUP BY ALL;
