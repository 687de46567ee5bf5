-- Every decided text belongs to one story, and every story is there once, with one topic and its text.
WITH owners AS (
    SELECT story AS version, story FROM store.stories UNION ALL SELECT version, story FROM store.revisions
)
SELECT format('story {} is there {} times', id, count(*)) AS fault FROM store.stories GROUP BY id HAVING count(*) > 1
UNION ALL
SELECT format('story {} has no topic', id) FROM store.stories WHERE topic IS NULL
UNION ALL
SELECT format('story {} has no text of its own', id) FROM store.stories
WHERE version NOT IN (SELECT version FROM store.versions) OR (version, story) NOT IN (SELECT (version, story) FROM owners)
UNION ALL
SELECT format('the decided text {} of {} belongs to no story', version, id) FROM store.versions
ANTI JOIN owners USING (version)
WHERE version <= (SELECT max(last_version) FROM store.windows WHERE decided);
