-- The pairs of chosen stories.
FROM similarities WHERE a IN (SELECT id FROM chosen) AND b IN (SELECT id FROM chosen);
