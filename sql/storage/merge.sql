-- Moves the `members` along their topics' paths. Ids that led to a merged topic lead to its end, in one step.
INSERT INTO _store.moves
SELECT story, path[hop], path[hop + 1], reason FROM members JOIN merged USING (topic), range(1, len(path)) hops(hop)
ORDER BY hop, story;

UPDATE _store.stories SET topic = members.target, is_first = members.is_first FROM members WHERE stories.story = members.story;
UPDATE _store.redirects SET target = merged.target FROM merged WHERE redirects.target = merged.topic;
INSERT INTO _store.redirects SELECT topic, target FROM merged;
