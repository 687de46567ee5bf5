-- Each story of the old database, with its topic and the number that the `plan` of a rebuild gave its text.
SELECT story AS old_story, topic AS old_topic, batch AS old_batch, plan.version
FROM _store.stories s JOIN plan ON plan.old = s.version;
