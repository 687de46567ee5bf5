-- How many merges a user has made.
SELECT count(DISTINCT from_topic) AS merges FROM _store.moves WHERE reason = 'merged by user';
