-- The corrections of the chosen stories and of their topics.
FROM corrections WHERE topic IN (SELECT topic FROM chosen) AND (story IS NULL OR story IN (SELECT id FROM chosen));
