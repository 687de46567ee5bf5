-- A story's sentences have the positions 0 to n - 1 and, unless it was revised, hold just the letters of its text.
WITH counted AS (
    SELECT story, count(*) AS size, count(DISTINCT position) AS positions, min(position) AS least, max(position) AS most
    FROM _store.sentences GROUP BY story
)
SELECT format('story {} has {} sentences, at positions {} to {}', id, size, least, most) AS fault
FROM _store.stories JOIN counted USING (story)
WHERE (positions, least, most) <> (size, 0, size - 1)
UNION ALL
SELECT format('story {} has no sentences', id) FROM _store.stories ANTI JOIN counted USING (story)
WHERE length > 0 AND (SELECT value = 'on' FROM _store.settings WHERE key = 'summaries')
UNION ALL
SELECT format('the sentences of story {} do not add up to its text', s.id)
FROM _store.stories s
JOIN _store.versions v USING (version)
JOIN (
    SELECT story, sum(length(regexp_replace(text, '[^[:alnum:]]+', '', 'g'))) AS letters
    FROM _store.sentences WHERE NOT superseded GROUP BY story
) USING (story)
WHERE s.version = s.story AND letters <> length(regexp_replace(concat(v.title, v.text), '[^[:alnum:]]+', '', 'g'));
