-- The pending versions that may be of a known story. A scan keeps their stored order, which is the order of decision.
SELECT * EXCLUDE (url, image, extra) FROM _store.versions WHERE contested AND version BETWEEN $first AND $last;
