-- The remembered passages of some days, in their stored order.
FROM _store.passages WHERE day BETWEEN $since AND $until;
