-- Where each reader stands.
SELECT reader, max(read_through) AS read_through, max(seen_through) AS seen_through FROM _store.readers GROUP BY reader ORDER BY reader;
