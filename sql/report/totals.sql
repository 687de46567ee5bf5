-- How much there is to show.
SELECT count(*) AS stories, count(DISTINCT topic) AS topics, count(DISTINCT source) AS sources,
    (SELECT count(*) FROM _store.sentences SEMI JOIN members USING (story) WHERE selected) AS sentences
FROM members;
