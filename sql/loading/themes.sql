-- The themes of the stories of some days, from number $first on, with their topics. A scan keeps their order.
SELECT story, day, feature, w FROM _store.themes WHERE story >= $first AND day BETWEEN $since AND $until;
