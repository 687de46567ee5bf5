-- Gives each story the last date that `revised` corrects it to.
UPDATE _store.stories SET published = latest.date
FROM (SELECT story, arg_max(date, version) AS date FROM revised GROUP BY story) latest
WHERE stories.story = latest.story;

UPDATE _store.weights SET day = latest.date::DATE - DATE '1970-01-01'
FROM (SELECT story, arg_max(date, version) AS date FROM revised GROUP BY story) latest
WHERE weights.story = latest.story;
