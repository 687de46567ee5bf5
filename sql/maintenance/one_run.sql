-- A rebuilt database has read all its files in one call.
UPDATE store.files SET run = 1;
