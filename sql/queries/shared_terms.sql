-- Equation 4 term by term, without the constants k, averaged over `others`; and each term's part in the cosine.
WITH parts AS (
    SELECT term, sum(a.f::BIGINT * b.g + a.g::BIGINT * b.f) AS ratio, sum(a.w::INTEGER * b.w) AS cosine
    FROM _store.weights a JOIN (FROM _store.weights SEMI JOIN others USING (story)) b USING (term)
    WHERE a.story = $story
    GROUP BY term
)
SELECT coalesce(word, stem) AS term, ratio / $ratio AS contribution, cosine / $cosine AS cosine
FROM parts JOIN _store.terms USING (term) LEFT JOIN written USING (stem)
ORDER BY ratio DESC, stem;
