-- Puts each story of `moving` into its `target`. What it scored in its old topic says nothing of its place in the new.
INSERT INTO _store.moves SELECT story, topic, target, 'moved by user' FROM moving ORDER BY story;

UPDATE _store.stories SET topic = target, score = NULL, centrality = 0, typicality = 0
FROM moving WHERE stories.story = moving.story;

UPDATE _store.stories SET is_first = story = first
FROM (
    SELECT topic, min(story) AS first FROM _store.stories
    WHERE topic IN (SELECT unnest([topic, target]) FROM moving) GROUP BY topic
) opened
WHERE stories.topic = opened.topic AND is_first <> (story = first);
