-- Every text that the doomed stories have had, with what `marks` needs.
SELECT version, id_hash, address_hash, published, title, left(text, 100) AS text, file FROM _store.versions
WHERE version IN (SELECT story FROM doomed UNION ALL SELECT version FROM _store.revisions SEMI JOIN doomed USING (story));
