-- The counts of the chosen stories.
FROM term_counts WHERE story IN (SELECT id FROM chosen);
