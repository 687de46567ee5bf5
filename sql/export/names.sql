-- The names in the chosen stories. A full form that only other stories give is left as each story has it.
WITH own AS MATERIALIZED (
    FROM names WHERE story IN (SELECT id FROM chosen)
)
SELECT * REPLACE (CASE WHEN name IN (SELECT name FROM _store.names SEMI JOIN chosen USING (version)) THEN name ELSE written END AS name)
FROM own;
