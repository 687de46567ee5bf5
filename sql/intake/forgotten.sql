-- The rows with a whole mark of a forgotten story, or with both halves of one.
SELECT row
FROM marks JOIN _store.forgotten f USING (hash)
WHERE f.published IS NULL OR abs(date_diff('day', f.published, marks.published)) <= $near
GROUP BY row
HAVING max(proof) = 2 OR count(DISTINCT proof) = 2;
