-- The corrections, with the topic that now holds what a move left behind.
SELECT c.* REPLACE (CASE WHEN kind = 'move' THEN coalesce(r.target, from_topic) END AS from_topic)
FROM _store.corrections c LEFT JOIN _store.redirects r ON r.topic = from_topic
ORDER BY c.rowid;
