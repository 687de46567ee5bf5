-- The storylines of every topic, or of those `wanted`, that did not begin their own.
FROM _store.storylines WHERE $every OR topic IN (FROM wanted);
