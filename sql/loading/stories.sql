-- The stories of some days, and those in `revised`.
SELECT story, (published::DATE - DATE '1970-01-01')::INTEGER AS day, coalesce(copy_of, story) AS original, is_indexed,
    language, profile, topic, centrality
FROM (
    FROM _store.stories
    WHERE published >= DATE '1970-01-01' + $since::INTEGER AND published < DATE '1970-01-02' + $until::INTEGER
    UNION ALL
    FROM _store.stories SEMI JOIN revised USING (story)
    WHERE published::DATE - DATE '1970-01-01' NOT BETWEEN $since AND $until
)
ORDER BY story;
