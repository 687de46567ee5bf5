-- Records the later versions of stories. Each story gets the last that became current, and the last corrected date.
INSERT INTO _store.revisions SELECT version, story, is_change FROM revised;

UPDATE _store.stories
SET version = latest.version, headline = latest.headline, length = latest.length, published = coalesce(date, stories.published)
FROM (
    SELECT *, arg_max(published, version) FILTER (corrects_date) OVER (PARTITION BY story) AS date
    FROM revised WHERE replaces > 0 QUALIFY version = max(version) OVER (PARTITION BY story)
) latest
WHERE stories.story = latest.story;

UPDATE _store.weights SET day = latest.date::DATE - DATE '1970-01-01'
FROM (SELECT story, arg_max(published, version) AS date FROM revised WHERE corrects_date GROUP BY story) latest
WHERE weights.story = latest.story;
