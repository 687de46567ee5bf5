-- The texts of some stories.
SELECT row, v.title, text, language FROM _store.versions v JOIN stories USING (version) ORDER BY row;
