-- A cluster is named by its first sentence, as story * 2^32 + position, so that the names survive a merge of topics.
ALTER TABLE store.sentences ALTER event TYPE BIGINT;

-- What the learned scorer remembers, as hashes of terms in reading order: each sentence that it told, and, with a
-- null position, the opening of each story that is no copy.
CREATE TABLE store.gists (story INTEGER, position INTEGER, batch INTEGER, terms UINTEGER[]);
