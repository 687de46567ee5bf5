-- Notes the later stamps under which stored versions came again.
UPDATE _store.versions SET latest = again.latest FROM again WHERE versions.version = again.version;
