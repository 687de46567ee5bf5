-- The first windows that are not yet decided.
SELECT batch, first_version, last_version FROM _store.windows WHERE NOT decided ORDER BY batch LIMIT $most;
