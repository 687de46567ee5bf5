-- Moves a reader to its `place`. One that has read through the last window needs no list of sentences.
DELETE FROM _store.readers WHERE reader IN (SELECT reader FROM place);
INSERT INTO _store.readers FROM place;

DELETE FROM _store.delivered WHERE reader IN (SELECT reader FROM place WHERE read_through = seen_through);
INSERT INTO _store.delivered
SELECT DISTINCT reader, story, position FROM place, read
WHERE read_through < seen_through AND story IN (SELECT story FROM _store.stories);
