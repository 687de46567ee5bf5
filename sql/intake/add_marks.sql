-- Remembers forgotten stories.
INSERT INTO _store.forgotten SELECT DISTINCT hash, CASE WHEN NOT (lasting AND $for_good) THEN published END FROM marks ORDER BY ALL;
