-- The ids of every topic, or of those with a chosen story; largest first, then oldest.
SELECT topic FROM _store.stories
WHERE $every OR topic IN (SELECT topic FROM chosen)
GROUP BY topic
ORDER BY count(*) DESC, min(story);
