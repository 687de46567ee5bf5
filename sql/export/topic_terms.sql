-- The key terms of the chosen stories' topics that those stories hold too.
WITH own AS (
    SELECT topic, word AS term FROM chosen JOIN _store.term_counts USING (version) JOIN _store.terms USING (term)
)
FROM topic_terms SEMI JOIN own USING (topic, term);
