-- Part of the plan, as rows of the new _store.versions.
SELECT v.* REPLACE (plan.version AS version, plan.contested AS contested)
FROM _store.versions v JOIN plan ON plan.old = v.version
ORDER BY plan.version;
