-- The terms of the chosen stories, with their counts in all stories.
FROM background SEMI JOIN (FROM term_counts WHERE story IN (SELECT id FROM chosen)) USING (language, term);
