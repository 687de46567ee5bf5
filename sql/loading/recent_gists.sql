-- The gists of the `wanted` topics that are within $days of their last in the same language.
SELECT number, language, g.rowid AS gist
FROM _store.gists g JOIN _store.stories USING (story) JOIN wanted USING (topic)
QUALIFY day >= max(day) OVER (PARTITION BY number, language) - $days;
