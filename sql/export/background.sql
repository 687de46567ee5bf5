-- The terms of the chosen stories, with their counts in all stories.
FROM background WHERE term IN (SELECT term FROM term_counts WHERE story IN (SELECT id FROM chosen));
