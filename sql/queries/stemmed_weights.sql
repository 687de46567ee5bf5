-- The models of a story and of the latest of `others` in other languages, with their stems and the texts they were made from.
WITH own AS (
    SELECT story, language FROM _store.stories WHERE story = $story
),
wanted AS MATERIALIZED (
    FROM own
    UNION ALL
    (SELECT story, language FROM _store.stories SEMI JOIN others USING (story) WHERE language <> (SELECT language FROM own) ORDER BY story DESC LIMIT 50)
),
models AS (
    SELECT story, list({stem: stem, weight: w / 32767, traits: traits} ORDER BY rank) AS terms
    FROM (FROM _store.weights SEMI JOIN wanted USING (story)) JOIN _store.terms USING (term)
    GROUP BY story
)
SELECT story, language, terms, concat_ws(' ', title, text) AS text
FROM wanted JOIN models USING (story) JOIN _store.versions ON version = story
WHERE (SELECT count(*) FROM wanted) > 1
ORDER BY story <> $story, story;
