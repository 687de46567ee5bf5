-- The mark of progress, committed with the window's rows.
UPDATE _store.windows SET decided = true WHERE batch = $batch;
