-- The terms of the stems that are `sought`. A stem in plain letters stands for those with accents too.
WITH counted AS (
    SELECT *, count(*) OVER (PARTITION BY way) AS stems FROM sought
),
plain AS (
    SELECT term, language, strip_accents(stem) AS stem FROM _store.terms
    WHERE strlen(stem) > length(stem) AND list_contains($stems, strip_accents(stem))
)
SELECT DISTINCT way, stem, endings, stems, term
FROM counted JOIN (SELECT term, language, stem FROM _store.terms WHERE stem IN $stems UNION ALL FROM plain) USING (language, stem);
