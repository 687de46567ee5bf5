-- Of each story's `candidates`, the best that names the query. A story about it may do with another.
SELECT story, position, is_about FROM candidates
WHERE is_about OR names_it
QUALIFY row_number() OVER (PARTITION BY story ORDER BY is_sound AND names_it DESC, is_sound DESC, names_it DESC, useful DESC, position) = 1;
