-- The stories between two dates. A scan keeps their stored order, which is that of `story`.
SELECT story, (published::DATE - DATE '1970-01-01')::INTEGER AS day, topic::INTEGER AS topic,
    coalesce(copy_of, story) AS original, centrality, profile, signature
FROM _store.stories
WHERE published >= $since::TIMESTAMP AND published < $until::TIMESTAMP;
