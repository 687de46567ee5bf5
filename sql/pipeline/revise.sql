-- Makes the last of each story's versions in `revised` its current one.
UPDATE _store.stories SET version = latest.version, headline = latest.headline, length = latest.length
FROM (FROM revised QUALIFY version = max(version) OVER (PARTITION BY story)) latest
WHERE stories.story = latest.story;
