-- The terms of the stems that are `sought`. Plain letters stand for those with accents too, which the stemmer may leave whole.
WITH counted AS (
    SELECT *, count(*) OVER (PARTITION BY way) AS stems FROM sought
),
accented AS MATERIALIZED (
    SELECT term, language, translate(strip_accents(stem), $unmarked, $plain) AS plain FROM _store.terms
    WHERE strlen(stem) > length(stem)
)
SELECT way, stem, endings, stems, term FROM counted JOIN (FROM _store.terms WHERE stem IN $stems) USING (language, stem)
UNION
SELECT way, stem, 255, stems, term FROM counted JOIN accented USING (language) WHERE plain IN (stem, word);
