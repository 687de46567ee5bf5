-- Every decided text belongs to one story, and every story is there once, with one topic and its text.
WITH owners AS (
    SELECT story AS version, story FROM _store.stories UNION ALL SELECT version, story FROM _store.revisions
)
SELECT format('story {} is there {} times', id, count(*)) AS fault FROM _store.stories GROUP BY id HAVING count(*) > 1
UNION ALL
SELECT format('story {} has no topic', id) FROM _store.stories WHERE topic IS NULL
UNION ALL
SELECT format('story {} has no text of its own', id) FROM _store.stories
WHERE version NOT IN (SELECT version FROM _store.versions) OR (version, story) NOT IN (SELECT (version, story) FROM owners)
UNION ALL
SELECT format('the decided text {} of {} belongs to no story', version, id) FROM _store.versions
ANTI JOIN owners USING (version)
WHERE version <= (SELECT max(last_version) FROM _store.windows WHERE decided);
