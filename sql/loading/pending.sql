-- The versions of the first pending windows, without their texts. A scan keeps their stored order.
SELECT version, id, published, contested, topic,
    coalesce(strlen(title), 0) + coalesce(strlen(text), 0) AS bytes
FROM _store.versions WHERE version BETWEEN $first AND $last;
