-- The tables, in schema `_store`, and the public views over them.
-- Tables have no keys or indexes, which would slow every insert; `tdtdb check` tests what keys would enforce.
-- Rows are appended in the order of decision, so a filter on a recent version, story or day skips old row groups.
-- Times are UTC. Columns called f, g, k and w are fixed-point, because sums of doubles vary from run to run.

CREATE SCHEMA _store;

CREATE TABLE _store.migrations (version INTEGER, name VARCHAR);

CREATE TABLE _store.settings (key VARCHAR, value VARCHAR);

-- The versions of the tokeniser and of the models, and the first window that each took part in.
CREATE TABLE _store.components (name VARCHAR, version VARCHAR, since_batch INTEGER);

-- `topic`: the last id given. `unscrubbed`: 1 while the bytes of forgotten stories may still be in the file.
CREATE TABLE _store.counters (name VARCHAR, value INTEGER);
INSERT INTO _store.counters VALUES ('topic', 0), ('unscrubbed', 0);

-- The last window that `digest --unread` showed, for each set of filters.
CREATE TABLE _store.bookmarks (filters VARCHAR, batch INTEGER);

-- ## What was read

CREATE TABLE _store.files (
    run INTEGER,
    name VARCHAR,  -- as given
    path VARCHAR,  -- absolute, so that no output overwrites it
    stories INTEGER,
    repeated INTEGER,
    rejected INTEGER
);

CREATE TABLE _store.rejects (file VARCHAR, line BIGINT, reason VARCHAR, raw VARCHAR);

-- Every distinct text of every story, pending or decided, numbered in the order of decision.
CREATE TABLE _store.versions (
    version INTEGER,
    fingerprint BIGINT,  -- of the id, title and text; a row with a known one is a repeat
    id_hash BIGINT,
    address_hash BIGINT,  -- of the URL without tracking parameters
    id VARCHAR,  -- as given, or derived
    id_given BOOLEAN,
    contested BOOLEAN,  -- whether an earlier version has its id or address, so that it may be a revision
    published TIMESTAMP,
    title VARCHAR,
    text VARCHAR,
    sentence_lengths INTEGER[],  -- in characters, if the input was already split; `text` joins them by line breaks
    source VARCHAR,
    url VARCHAR,
    topic VARCHAR,  -- from --topic-column
    extra VARCHAR,
    file VARCHAR,
    line BIGINT
);

-- The deferral windows, numbered from 1 in `batch` (WINDOW is a reserved word). Those not yet decided are pending.
CREATE TABLE _store.windows (batch INTEGER, run INTEGER, first_version INTEGER, last_version INTEGER, decided BOOLEAN);

-- Hashes of what `forget` removed, so that it is not read again. See `marks` in tdtdb/intake/identity.py.
CREATE TABLE _store.forgotten (hash BIGINT);

-- ## Stories and topics

CREATE TABLE _store.stories (
    story INTEGER,  -- the number of its first version
    version INTEGER,  -- the current one
    batch INTEGER,
    id VARCHAR,
    published TIMESTAMP,
    headline VARCHAR,  -- the title, or the start of the text
    length INTEGER,
    k BIGINT,  -- the constant of the story's smoothed model
    topic VARCHAR,
    score DOUBLE,
    is_first BOOLEAN,
    first_score DOUBLE,
    copy_of INTEGER,
    typicality FLOAT,  -- how well it stood for its topic when it was decided; the greatest gives the label
    centrality FLOAT,  -- under topic_model=learned: its mean cosine with its neighbours in the topic,
    profile FLOAT[],  -- the values named in tdtdb/topics/live.py,
    signature BIGINT[]  -- and its strongest terms, each as term * 512 + weight, by which later stories find it
);

-- Each version after a story's first.
CREATE TABLE _store.revisions (version INTEGER, story INTEGER);

-- The vocabulary and the background. `count` and `stories` are totals over the current versions;
-- `stories` leaves out echoes, so that wire copies do not make their terms common.
CREATE TABLE _store.terms (term INTEGER, stem VARCHAR, word VARCHAR, count BIGINT, stories INTEGER);

CREATE TABLE _store.term_counts (
    version INTEGER,
    term INTEGER,
    count INTEGER,
    furniture INTEGER,  -- how many of `count` stand in page furniture
    traits UTINYINT  -- a sum of 1: in the headline; 2: in the lead; 4: a name; 8: a number; 16: echoes a near copy
);

-- Passages at the start or end of a story, by which a later window knows page furniture again.
CREATE TABLE _store.passages (story INTEGER, day INTEGER, hash BIGINT, sketch BIGINT);

-- Each story's language model, fixed when its window closed. Under pruning, its strongest terms only.
CREATE TABLE _store.weights (
    story INTEGER,
    day INTEGER,  -- days from 1970 to `published`
    term INTEGER,
    rank USMALLINT,  -- by w, from 0
    f INTEGER,  -- relative frequency
    g INTEGER,  -- log likelihood ratio, less k
    w SMALLINT,  -- TF-IDF, of a vector of length one
    traits UTINYINT
);

-- The pairs scored in the latest window.
CREATE TABLE _store.similarities (a INTEGER, b INTEGER, score DOUBLE);

-- The best topics that a story did not join.
CREATE TABLE _store.runners_up (story INTEGER, topic VARCHAR, score FLOAT);

CREATE TABLE _store.moves (story INTEGER, from_topic VARCHAR, to_topic VARCHAR, reason VARCHAR);

-- Topics that were merged away, each with the living topic that holds its stories.
CREATE TABLE _store.redirects (topic VARCHAR, target VARCHAR);

-- ## Summaries

CREATE TABLE _store.sentences (
    story INTEGER,
    position INTEGER,
    batch INTEGER,  -- the window that scored it: the story's, or a revision's
    text VARCHAR,
    useful DOUBLE,
    novel DOUBLE,
    score DOUBLE,
    selected BOOLEAN,
    superseded BOOLEAN,
    reason VARCHAR,  -- why it was told or held back
    repeats_story INTEGER,  -- with `repeats_position`, the earlier sentence that it repeats
    repeats_position INTEGER,
    event BIGINT  -- under novel=clusters, its cluster's first sentence, as story * 2^32 + position
);

-- What the learned scorer remembers, as hashes of terms in reading order: each sentence that it told, and, with a
-- null position, the opening of each story that is no copy.
CREATE TABLE _store.gists (story INTEGER, position INTEGER, batch INTEGER, terms UINTEGER[]);

-- ## The public views

CREATE VIEW stories AS
SELECT s.id, s.published, v.title, v.text, v.source, v.url, v.file, s.length, s.topic, s.score, s.is_first,
    original.id AS copy_of, s.first_score, v.extra::JSON AS extra, s.story AS arrival
FROM _store.stories s
JOIN _store.versions v USING (version)
LEFT JOIN _store.stories original ON original.story = s.copy_of;

CREATE VIEW topics AS
SELECT topic AS id,
    arg_max(headline, (copy_of IS NULL, typicality, -story)) AS label,
    count(*) AS size,
    min(published) AS first_seen,
    max(published) AS last_seen,
    (SELECT max(published) FROM _store.stories)::DATE - max(published)::DATE
        >= (SELECT value::INTEGER FROM _store.settings WHERE key = 'freeze_days')
        AND (SELECT value IS NULL FROM _store.settings WHERE key = 'topic_column') AS frozen
FROM _store.stories
GROUP BY topic;

CREATE VIEW topic_terms AS
SELECT s.topic, t.word AS term, sum(w.w)::DOUBLE / 32767 AS weight
FROM _store.stories s
JOIN _store.weights w USING (story)
JOIN _store.terms t USING (term)
WHERE w.rank < 8 AND w.traits & 8 = 0
GROUP BY s.topic, t.word;

CREATE VIEW sentences AS
SELECT s.id AS story, x.position, s.topic, x.text, x.useful, x.novel, x.score, x.selected, x.superseded, x.reason
FROM _store.sentences x
JOIN _store.stories s USING (story);

CREATE VIEW versions AS
SELECT s.id AS story, v.published, v.title, v.text, v.file, v.version = s.version AS is_current, v.version AS arrival
FROM _store.versions v
LEFT JOIN _store.revisions r USING (version)
JOIN _store.stories s ON s.story = coalesce(r.story, v.version);

CREATE VIEW term_counts AS
SELECT s.id AS story, t.stem AS term, c.count
FROM _store.term_counts c
JOIN _store.stories s USING (version)
JOIN _store.terms t USING (term);

CREATE VIEW background AS
SELECT stem AS term, count FROM _store.terms WHERE count > 0;

CREATE VIEW similarities AS
SELECT a.id AS a, b.id AS b, pair.score
FROM _store.similarities pair
JOIN _store.stories a ON a.story = pair.a
JOIN _store.stories b ON b.story = pair.b;

CREATE VIEW moves AS
SELECT s.id AS story, m.from_topic, m.to_topic, m.reason
FROM _store.moves m
JOIN _store.stories s USING (story);

CREATE VIEW redirects AS
SELECT topic AS from_topic, target AS to_topic FROM _store.redirects;

CREATE VIEW files AS
SELECT name AS file, run, stories, repeated, rejected FROM _store.files;

CREATE VIEW rejects AS
SELECT file, line, reason, raw FROM _store.rejects;

CREATE VIEW settings AS
SELECT key, value FROM _store.settings;

COMMENT ON VIEW stories IS 'Each decided story, with its current text and its topic';
COMMENT ON COLUMN stories.published IS 'UTC; a revision keeps the first';
COMMENT ON COLUMN stories.length IS 'In terms, so without stop words';
COMMENT ON COLUMN stories.score IS 'How well it fits its topic; null if it was alone there, or the topic was given';
COMMENT ON COLUMN stories.is_first IS 'Whether it opened its topic';
COMMENT ON COLUMN stories.copy_of IS 'The earlier story of which it is a wire copy';
COMMENT ON COLUMN stories.first_score IS 'From 0 to 1: the higher, the less it is like any earlier topic';
COMMENT ON COLUMN stories.extra IS 'The other columns of the input';
COMMENT ON COLUMN stories.arrival IS 'Rises in the order of decision';
COMMENT ON VIEW topics IS 'Each topic, labelled by its most typical headline';
COMMENT ON COLUMN topics.frozen IS 'Idle for freeze_days at the date of the newest story; a late story may still join';
COMMENT ON VIEW topic_terms IS 'The key terms of each topic, as words, with their summed TF-IDF weights';
COMMENT ON VIEW sentences IS 'Every sentence of every story; a title is position 0';
COMMENT ON COLUMN sentences.selected IS 'Whether it is told in the digest';
COMMENT ON COLUMN sentences.superseded IS 'Whether a revision dropped it';
COMMENT ON COLUMN sentences.reason IS 'Why it was told or held back';
COMMENT ON VIEW versions IS 'Every text that a story has had';
COMMENT ON VIEW term_counts IS 'How often each stem occurs in the current text of each story';
COMMENT ON VIEW background IS 'How often each stem occurs in all stories';
COMMENT ON VIEW similarities IS 'The two-way likelihood ratio of the pairs scored in the latest window, each once';
COMMENT ON VIEW moves IS 'What reallocation and merging did';
COMMENT ON VIEW redirects IS 'The ids of merged topics, and where they lead';
COMMENT ON VIEW files IS 'Each file that was read: its stories, how many of them were repeats, and its rejected rows';
COMMENT ON VIEW rejects IS 'Each row that was left out, and why';
COMMENT ON VIEW settings IS 'The settings in force';
