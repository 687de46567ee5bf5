-- The last window that a reader with these filters has seen.
SELECT coalesce(max(batch), 0) AS batch FROM store.bookmarks WHERE filters = $filters;
