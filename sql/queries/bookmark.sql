-- The last window that a reader with these filters has seen.
SELECT coalesce(max(batch), 0) AS batch FROM _store.bookmarks WHERE filters = $filters;
