-- The most memory that DuckDB may use.
SELECT current_setting('memory_limit') AS value;
