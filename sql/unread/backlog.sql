-- The sentences of the chosen stories that the windows after one told, less those that the reader was given.
-- Under a search, they are those that it has `taken` instead.
-- A sentence whose news was told in another language stands in where that is the reader's $language, up to whose last day
-- in the topic no other speaks; and where the filter does not take the other.
WITH told AS (
    SELECT story, position, x.batch, score, reason, x.rowid AS sentence, coalesce(taken.is_about, true) AS is_about,
        topic, language, published::DATE AS day, reason = 'told in another language' AS is_retold
    FROM _store.sentences x
    JOIN (SELECT story, topic FROM chosen WHERE topic = coalesce($topic, topic)) USING (story)
    JOIN (SELECT story, language, published FROM _store.stories) USING (story)
    LEFT JOIN taken USING (story, position)
    WHERE x.batch > $after AND CASE WHEN $is_search THEN taken.story IS NOT NULL ELSE selected OR is_retold END
),
spoken AS (
    SELECT topic, max(day) FILTER (language = $language) AS preferred_until,
        arg_min(language, (is_retold, story)) AS first_language
    FROM told GROUP BY topic
)
SELECT story, position, batch, score, reason, sentence, is_about,
    $topic IS NULL AND topic IN (SELECT topic FROM _store.corrections WHERE kind = 'mute') AS is_muted
FROM told JOIN spoken USING (topic)
ANTI JOIN (FROM _store.delivered WHERE reader = $reader) USING (story, position)
WHERE CASE
    WHEN language = $language THEN true
    WHEN day <= preferred_until THEN false
    ELSE NOT is_retold OR $is_filtered AND language = first_language
END;
