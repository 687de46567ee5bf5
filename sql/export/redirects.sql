-- The ids that lead to the chosen stories' topics.
FROM redirects WHERE to_topic IN (SELECT topic FROM chosen);
