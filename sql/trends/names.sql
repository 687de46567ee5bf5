-- Each name of each of some `stories`.
SELECT name AS id, is_recent
FROM _store.full_names('stories') JOIN stories USING (story) WHERE is_chosen GROUP BY story, name, is_recent;
