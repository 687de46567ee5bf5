-- A topic has at most one first story and an id that was given out; a merged id leads to a topic in one step.
SELECT format('topic {} has {} first stories', topic, count(*)) AS fault
FROM _store.stories WHERE is_first GROUP BY topic HAVING count(*) > 1
UNION ALL
SELECT DISTINCT format('topic {} was never given out', topic) FROM _store.stories
WHERE (SELECT value IS NULL FROM _store.settings WHERE key = 'topic_column')
    AND coalesce(try_cast(topic AS INTEGER), 0) NOT BETWEEN 1 AND (SELECT value FROM _store.counters WHERE name = 'topic')
UNION ALL
SELECT format('topic {} was merged away, yet is still in use', topic) FROM _store.redirects
WHERE topic IN (SELECT topic FROM _store.stories UNION ALL SELECT target FROM _store.redirects)
UNION ALL
SELECT format('story {} is not in the topic that it last moved to', id)
FROM _store.stories JOIN (SELECT story, arg_max(to_topic, rowid) AS last FROM _store.moves GROUP BY story) USING (story)
WHERE topic <> last
UNION ALL
SELECT format('a {} is of topic {}, which has no story', kind, topic) FROM _store.corrections ANTI JOIN _store.stories USING (topic)
UNION ALL
SELECT format('copy {} is not in the topic of its original', copy.id)
FROM _store.stories copy LEFT JOIN _store.stories original ON original.story = copy.copy_of
WHERE copy.copy_of IS NOT NULL AND copy.topic IS DISTINCT FROM original.topic;
