-- The candidates in topics where some candidate holds every one of the stems and the literal words.
WITH by_stem AS (
    SELECT version FROM _store.term_counts
    WHERE term IN (SELECT term FROM _store.terms WHERE stem IN (SELECT unnest($stems::VARCHAR[])))
        AND version >= (SELECT min(version) FROM candidates)
    GROUP BY version
    HAVING count(*) = len($stems::VARCHAR[])
),
patterns AS (
    SELECT CASE WHEN regexp_matches(word, '^[[:alpha:]]+$') THEN '\b' || word || '\b' ELSE regexp_escape(word) END AS pattern
    FROM unnest($literals::VARCHAR[]) t(word)
),
by_literal AS (
    SELECT version FROM _store.versions SEMI JOIN candidates USING (version), patterns
    WHERE len($literals::VARCHAR[]) > 0 AND regexp_matches(concat_ws(' ', title, text), pattern, 'i')
    GROUP BY version
    HAVING count(*) = len($literals::VARCHAR[])
),
hits AS (
    SELECT topic FROM candidates
    WHERE (len($stems::VARCHAR[]) = 0 OR version IN (FROM by_stem))
        AND (len($literals::VARCHAR[]) = 0 OR version IN (FROM by_literal))
)
SELECT * FROM candidates SEMI JOIN hits USING (topic);
