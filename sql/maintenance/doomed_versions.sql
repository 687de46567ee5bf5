-- Every text that the doomed stories have had.
SELECT story AS version FROM doomed UNION ALL SELECT version FROM _store.revisions SEMI JOIN doomed USING (story)
ORDER BY version;
