-- Ids that led to a merged topic now lead to its target, so that every redirect is one step.
UPDATE _store.redirects SET target = merged.target FROM merged WHERE redirects.target = merged.topic;
