-- The public views, which carry comments, and their columns.
SELECT view_name AS view, list(column_name ORDER BY column_index) AS columns
FROM duckdb_views() v JOIN duckdb_columns() c ON c.table_oid = v.view_oid
WHERE NOT v.internal AND v.schema_name = 'main' AND v.comment IS NOT NULL
GROUP BY ALL
ORDER BY ALL;
