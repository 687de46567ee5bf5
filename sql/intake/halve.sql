-- Cuts the `failed` window in two, after its `middle` version.
UPDATE _store.windows SET batch = batch + 1 WHERE batch > (SELECT batch FROM failed);
INSERT INTO _store.windows SELECT batch + 1, run, middle + 1, w.last_version, false FROM _store.windows w JOIN failed USING (batch);
UPDATE _store.windows SET last_version = failed.middle FROM failed WHERE windows.batch = failed.batch;
