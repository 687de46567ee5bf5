-- The moves of the chosen stories.
FROM moves WHERE story IN (SELECT id FROM chosen);
