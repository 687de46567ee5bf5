-- The stories between two times, either of which may be null.
SELECT story, version, id, topic FROM _store.stories
WHERE story >= $first
    AND published BETWEEN coalesce($since::TIMESTAMP, '-infinity') AND coalesce($until::TIMESTAMP, 'infinity');
