-- How a topic stands.
SELECT id AS topic, label, muted FROM topics WHERE id = $topic;
