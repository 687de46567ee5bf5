-- The first copy that stays becomes the original of the others, and later stories can find it.
UPDATE _store.stories SET is_indexed = true
WHERE story IN (
    SELECT min(story) FROM _store.stories ANTI JOIN doomed USING (story)
    WHERE copy_of IN (SELECT story FROM doomed) GROUP BY copy_of
);

UPDATE _store.stories SET copy_of = nullif(heir.story, stories.story)
FROM (
    SELECT copy_of, min(story) AS story FROM _store.stories ANTI JOIN doomed USING (story)
    WHERE copy_of IN (SELECT story FROM doomed) GROUP BY copy_of
) heir
WHERE stories.copy_of = heir.copy_of;

-- A topic that loses its first story is opened by the first that stays.
UPDATE _store.stories SET is_first = true
WHERE story IN (
    SELECT min(story) FROM _store.stories ANTI JOIN doomed USING (story)
    WHERE topic IN (SELECT topic FROM _store.stories SEMI JOIN doomed USING (story) WHERE is_first)
    GROUP BY topic
);
