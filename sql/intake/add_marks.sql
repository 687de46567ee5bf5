-- Remembers forgotten stories.
INSERT INTO _store.forgotten SELECT DISTINCT hash, CASE WHEN NOT lasting THEN published END FROM marks ORDER BY ALL;
