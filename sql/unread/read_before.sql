-- In the old database: which of the sentences `told` in the new one a reader has read, and which came before it last did.
SELECT told.story, told.position, told.batch,
    (coalesce(x.batch, old_batch) <= $read_through OR d.story IS NOT NULL) IS TRUE AS is_read,
    (coalesce(x.batch, old_batch) <= $seen_through) IS TRUE AS is_seen
FROM told
LEFT JOIN _store.sentences x ON (x.story, x.position) = (old_story, told.position)
LEFT JOIN (SELECT DISTINCT story, position FROM _store.delivered WHERE reader = $reader) d
    ON (d.story, d.position) = (old_story, told.position);
