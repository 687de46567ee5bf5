-- Forgets what a reader has read.
DELETE FROM _store.readers WHERE reader IN (FROM gone);
DELETE FROM _store.delivered WHERE reader IN (FROM gone);
