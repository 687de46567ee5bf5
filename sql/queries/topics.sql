-- The listed topics with their key terms: the words that weigh most among the strongest of their first stories.
WITH members AS MATERIALIZED (
    SELECT story, place, headline, copy_of, typicality FROM _store.stories JOIN listed USING (topic)
    WHERE $every OR story IN (FROM among)
),
labels AS (
    SELECT place, arg_max(headline, (copy_of IS NULL, typicality, -story)) AS label FROM members GROUP BY place
),
sample AS (
    SELECT story, place FROM members
    QUALIFY row_number() OVER (PARTITION BY place ORDER BY copy_of IS NOT NULL, story) <= 200
),
weighed AS (
    SELECT place, term, sum(w) AS weight, arg_max(word, (w, -story)) AS word
    FROM _store.weights JOIN sample USING (story)
    WHERE rank < 6 AND traits & 8 = 0
    GROUP BY ALL
),
key_terms AS (
    SELECT place, array_to_string(arg_max(word, weight * 4294967296 - term, 5), ', ') AS terms
    FROM weighed
    WHERE length(word) > 1
    GROUP BY place
)
SELECT t.id, coalesce(renamed.label, labels.label) AS label, coalesce(k.terms, '') AS terms, t.size, t.first_seen, t.last_seen, t.frozen, t.muted, t.storyline
FROM listed
JOIN (FROM topics WHERE id IN (SELECT topic FROM listed)) t ON t.id = listed.topic
JOIN labels USING (place)
LEFT JOIN _store.corrections renamed ON kind = 'rename' AND renamed.topic = t.id
LEFT JOIN key_terms k USING (place)
ORDER BY place;
