-- The key terms of the chosen stories' topics, in words that those stories' current texts hold too.
WITH own AS (
    SELECT topic, word FROM chosen JOIN _store.weights USING (story) SEMI JOIN _store.term_counts USING (version, term)
)
FROM topic_terms SEMI JOIN own ON own.topic = topic_terms.topic AND word = term;
