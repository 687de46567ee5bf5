-- For each way to spell a phrase, the rows of the `stories` that hold all its stems outside page furniture;
-- and of those, the ones that are about them all.
WITH counts AS (
    SELECT version, term, count - furniture AS count, traits, endings FROM _store.term_counts
    WHERE version >= $first AND term IN (SELECT unnest($numbers)) AND count > furniture
),
held AS (
    SELECT way, row, bool_and(traits & $fields > 0 OR count >= greatest($times, $share * length)) AS is_prominent
    FROM counts JOIN terms USING (term) JOIN stories USING (version)
    WHERE coalesce(counts.endings & terms.endings > 0, true)
    GROUP BY way, row, stems
    HAVING count(DISTINCT stem) = stems
)
SELECT way, list(row) AS rows, coalesce(list(row) FILTER (is_prominent), []) AS prominent FROM held GROUP BY way;
