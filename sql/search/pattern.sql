-- The rows of the `stories` whose title or text matches a pattern, and whether the title or the opening does.
WITH texts AS (
    SELECT row, coalesce(title, '') AS title, coalesce(text, '') AS text FROM _store.versions JOIN stories USING (version)
)
SELECT row, regexp_matches(title, $pattern) OR regexp_matches(left(text, $opening), $pattern) AS is_prominent
FROM texts
WHERE is_prominent OR regexp_matches(text, $pattern);
