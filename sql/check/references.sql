-- No row speaks of a story that is not there.
WITH mentions AS (
    SELECT 'sentences' AS place, story FROM _store.sentences
    UNION SELECT 'sentences', repeats_story FROM _store.sentences WHERE repeats_story IS NOT NULL
    UNION SELECT 'gists', story FROM _store.gists
    UNION SELECT 'delivered', story FROM _store.delivered
    UNION SELECT 'weights', story FROM _store.weights
    UNION SELECT 'themes', story FROM _store.themes
    UNION SELECT 'names', coalesce(story, version) FROM _store.names LEFT JOIN _store.revisions USING (version)
    UNION SELECT 'passages', story FROM _store.passages
    UNION SELECT 'moves', story FROM _store.moves
    UNION SELECT 'corrections', story FROM _store.corrections WHERE story IS NOT NULL
    UNION SELECT 'runners_up', story FROM _store.runners_up
    UNION SELECT 'revisions', story FROM _store.revisions
    UNION SELECT 'similarities', unnest([a, b]) FROM _store.similarities
    UNION SELECT 'term_counts', coalesce(story, version) FROM _store.term_counts LEFT JOIN _store.revisions USING (version)
)
SELECT format('{} has rows of story number {}, which is not there', place, story) AS fault
FROM mentions ANTI JOIN _store.stories USING (story);
