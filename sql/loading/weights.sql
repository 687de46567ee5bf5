-- The models of the stories of some days. A scan keeps their stored order, which is that of story and rank.
SELECT * EXCLUDE word FROM _store.weights WHERE day BETWEEN $since AND $until;
