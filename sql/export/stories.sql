-- The chosen stories.
FROM stories SEMI JOIN chosen USING (id);
