-- The names in a `part` of the chosen stories. A full form that is not among their `own` is left as it is written.
SELECT id AS story, CASE WHEN $is_whole OR name IN (FROM own) THEN name ELSE written END AS name, written, kind, count, is_prominent
FROM _store.full_names('part') JOIN part USING (story)
ORDER BY part.story, written;
