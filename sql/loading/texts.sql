-- The texts of some versions, and any language that the input named. A scan keeps their order, that of decision.
SELECT title, text, source, sentence_lengths,
    CASE WHEN regexp_matches(extra, '"lang', 'i') THEN
        extra ->> list_filter(json_keys(extra), lambda name: lower(name) IN ('language', 'lang'))[1]
    END AS language
FROM _store.versions WHERE version BETWEEN $first AND $last;
