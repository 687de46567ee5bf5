-- The candidates in topics where some candidate holds all that is `sought` in one language: stems, and literal words.
WITH terms AS (
    SELECT term, language FROM _store.terms SEMI JOIN sought USING (language, stem)
),
by_stem AS (
    SELECT version, language FROM _store.term_counts JOIN terms USING (term)
    WHERE version >= (SELECT min(version) FROM candidates)
),
patterns AS (
    SELECT language,
        CASE WHEN regexp_matches(literal, '^[\p{Latin}\p{Cyrillic}\p{Greek}]+$') THEN '(^|[^\pL\pN])' || literal || '($|[^\pL\pN])'
        ELSE regexp_escape(literal) END AS pattern
    FROM sought WHERE literal IS NOT NULL
),
by_literal AS (
    SELECT version, patterns.language
    FROM _store.stories s SEMI JOIN candidates USING (version)
    JOIN patterns ON patterns.language = coalesce(s.language, 'en')
    JOIN _store.versions USING (version)
    WHERE $has_literals AND regexp_matches(concat_ws(' ', title, text), pattern, 'i')
),
held AS (
    SELECT version, language, count(*) AS words FROM (FROM by_stem UNION ALL FROM by_literal) GROUP BY ALL
),
hits AS (
    SELECT version FROM held SEMI JOIN (SELECT language, count(*) AS words FROM sought GROUP BY ALL) USING (language, words)
)
SELECT * FROM candidates SEMI JOIN (FROM candidates SEMI JOIN hits USING (version)) USING (topic);
