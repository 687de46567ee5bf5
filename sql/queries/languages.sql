-- The languages of the stories. One that is not yet counted again was stemmed as English.
SELECT DISTINCT coalesce(language, 'en') AS language FROM _store.stories ORDER BY ALL;
