-- What a search needs of some stories. One that is not yet counted again was stemmed as English.
SELECT row, s.version, coalesce(s.language, 'en') AS language, s.length
FROM stories JOIN _store.stories s USING (story)
ORDER BY row;
