-- The day of each decided story after one.
SELECT (published::DATE - DATE '1970-01-01')::INTEGER AS day FROM _store.stories
WHERE published >= DATE '1970-01-02' + $after::INTEGER ORDER BY day;
