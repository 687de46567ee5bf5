-- Moves the `members` along their topics' paths. Ids that led to a merged topic lead to its end, in one step.
INSERT INTO _store.moves
SELECT story, path[hop], path[hop + 1], reason FROM members JOIN merged USING (topic), range(1, len(path)) hops(hop)
ORDER BY hop, story;

UPDATE _store.stories SET topic = members.target, is_first = members.is_first FROM members WHERE stories.story = members.story;
UPDATE _store.redirects SET target = merged.target FROM merged WHERE redirects.target = merged.topic;
INSERT INTO _store.redirects SELECT topic, target FROM merged;

-- The target decides whether the whole is muted, and gives the label if it has one of a user's.
DELETE FROM _store.corrections USING merged
WHERE corrections.topic = merged.topic AND (kind = 'mute' OR kind = 'rename' AND EXISTS (
    FROM _store.corrections other LEFT JOIN merged also USING (topic)
    WHERE other.kind = 'rename' AND (other.topic = merged.target OR also.target = merged.target AND other.topic < merged.topic)
));
UPDATE _store.corrections SET topic = merged.target FROM merged WHERE corrections.topic = merged.topic;
