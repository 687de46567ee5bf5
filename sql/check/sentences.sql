-- A story's sentences have the positions 0 to n - 1 and, unless it was revised, hold just the letters of its text.
WITH stories AS (
    FROM _store.stories WHERE story BETWEEN $first AND $last
),
sentences AS NOT MATERIALIZED (
    FROM _store.sentences WHERE story BETWEEN $first AND $last
),
counted AS (
    SELECT story, count(*) AS size, count(DISTINCT position) AS positions, min(position) AS least, max(position) AS most
    FROM sentences GROUP BY story
)
SELECT format('story {} has {} sentences, at positions {} to {}', id, size, least, most) AS fault
FROM stories JOIN counted USING (story)
WHERE (positions, least, most) <> (size, 0, size - 1)
UNION ALL
SELECT format('story {} has no sentences', id) FROM stories ANTI JOIN counted USING (story)
WHERE length > 0 AND (SELECT value = 'on' FROM _store.settings WHERE key = 'summaries')
UNION ALL
SELECT format('the sentences of story {} do not add up to its text', s.id)
FROM stories s
JOIN (FROM _store.versions WHERE version BETWEEN $first AND $last) v USING (version)
JOIN (SELECT story, string_agg(text, '') AS text FROM sentences WHERE NOT superseded GROUP BY story) x USING (story)
WHERE s.version = s.story AND CASE  -- the quick count settles nearly all
    WHEN strlen(replace(replace(x.text, ' ', ''), chr(10), ''))
        = strlen(replace(replace(concat(v.title, v.text), ' ', ''), chr(10), '')) THEN false
    ELSE length(regexp_replace(x.text, '[^[:alnum:]]+', '', 'g'))
        <> length(regexp_replace(concat(v.title, v.text), '[^[:alnum:]]+', '', 'g'))
END;
