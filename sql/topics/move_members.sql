-- Applies what merged_members.sql found.
UPDATE _store.stories SET topic = members.target, is_first = members.is_first
FROM members WHERE stories.story = members.story;
