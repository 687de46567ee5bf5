-- No row speaks of a story that is not there.
WITH mentions AS (
    SELECT 'sentences' AS place, story FROM store.sentences
    UNION SELECT 'sentences', repeats_story FROM store.sentences WHERE repeats_story IS NOT NULL
    UNION SELECT 'gists', story FROM store.gists
    UNION SELECT 'weights', story FROM store.weights
    UNION SELECT 'passages', story FROM store.passages
    UNION SELECT 'moves', story FROM store.moves
    UNION SELECT 'runners_up', story FROM store.runners_up
    UNION SELECT 'revisions', story FROM store.revisions
    UNION SELECT 'similarities', unnest([a, b]) FROM store.similarities
    UNION SELECT 'term_counts', coalesce(story, version) FROM store.term_counts LEFT JOIN store.revisions USING (version)
)
SELECT format('{} has rows of story number {}, which is not there', place, story) AS fault
FROM mentions ANTI JOIN store.stories USING (story);
