-- The told sentences of the stories that were `found`. The text is needed only where a story is not about the query.
SELECT story, position, x.batch, topic, is_about, CASE WHEN NOT is_about THEN text END AS text
FROM _store.sentences x JOIN found USING (story)
WHERE (selected OR reason = 'told in another language') AND story >= $first;
