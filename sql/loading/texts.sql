-- The texts of some versions. A scan keeps their stored order, which is the order of decision.
SELECT title, text, sentence_lengths FROM _store.versions WHERE version BETWEEN $first AND $last;
