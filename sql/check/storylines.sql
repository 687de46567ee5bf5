-- A topic is in one storyline, and a storyline's id leads to its end in one step.
SELECT format('topic {} is in {} storylines', topic, count(*)) AS fault FROM _store.storylines GROUP BY topic HAVING count(*) > 1
UNION ALL
SELECT DISTINCT format('storyline {} has joined another, yet is still in use', storyline) FROM _store.storylines
WHERE storyline IN (SELECT topic FROM _store.storylines);
