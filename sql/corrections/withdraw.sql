-- Takes back a topic's label or its muting.
DELETE FROM _store.corrections WHERE kind = $kind AND topic = $topic;
