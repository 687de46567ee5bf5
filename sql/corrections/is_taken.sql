-- Whether an id is in use, or was. A pending story may bring it too.
SELECT $id IN (
    SELECT topic FROM _store.stories UNION ALL SELECT topic FROM _store.redirects UNION ALL SELECT topic FROM _store.versions
) IS TRUE AS is_taken;
