-- Format 2: what orders a story's versions, what each reader was given, and what `forget` needs to be exact.
-- format_2.py fills in what SQL cannot, in the same transaction.

-- A version's stamp is `updated`, or else `published`. `latest` is the last stamp under which it came again.
ALTER TABLE _store.versions ADD COLUMN updated TIMESTAMP;
ALTER TABLE _store.versions ADD COLUMN image VARCHAR;  -- the address of its picture
ALTER TABLE _store.versions ADD COLUMN part_of VARCHAR;  -- the transcript that it was cut from,
ALTER TABLE _store.versions ADD COLUMN part_start INTEGER;  -- and at which sentence
ALTER TABLE _store.versions ADD COLUMN latest TIMESTAMP;
ALTER TABLE _store.versions ADD COLUMN run INTEGER;  -- the call that brought it; a rebuild keeps this
UPDATE _store.versions SET run = w.run FROM _store.windows w WHERE version BETWEEN first_version AND last_version;

-- False for a version that was older than its story's text when it came, or the same.
ALTER TABLE _store.revisions ADD COLUMN is_change BOOLEAN DEFAULT true;

-- What a rejected row gave of these, and the call that first read it.
ALTER TABLE _store.rejects ADD COLUMN id VARCHAR;
ALTER TABLE _store.rejects ADD COLUMN source VARCHAR;
ALTER TABLE _store.rejects ADD COLUMN published TIMESTAMP;
ALTER TABLE _store.rejects ADD COLUMN run INTEGER;
UPDATE _store.rejects SET run = (SELECT min(run) FROM _store.files WHERE name = file AND rejected > 0);

-- A mark with a date holds only for rows of about that date. See tdtdb/intake/forgotten.py.
ALTER TABLE _store.forgotten ADD COLUMN published TIMESTAMP;

-- Each set of filters that `digest --unread` was given. It has read all that the windows up to `read_through` told,
-- and was last there after the window `seen_through`. Of its several rows, the greatest values hold.
CREATE TABLE _store.readers (reader VARCHAR, read_through INTEGER, seen_through INTEGER);
INSERT INTO _store.readers SELECT filters, max(batch), max(batch) FROM _store.bookmarks GROUP BY filters ORDER BY ALL;
DROP TABLE _store.bookmarks;

-- The sentences of later windows that a reader has read.
CREATE TABLE _store.delivered (reader VARCHAR, story INTEGER, position INTEGER);

-- Whether later stories can find this one by its strongest terms, which are in `weights`. A fresh copy they cannot.
ALTER TABLE _store.stories ALTER COLUMN signature TYPE BOOLEAN USING len(signature) > 0;
ALTER TABLE _store.stories RENAME COLUMN signature TO is_indexed;

-- Days from 1970 to the date of the text that a gist is from.
ALTER TABLE _store.gists ADD COLUMN day INTEGER;
UPDATE _store.gists SET day = s.published::DATE - DATE '1970-01-01' FROM _store.stories s WHERE gists.story = s.story;

-- A term is a stem of one language. Stories have none until they are counted again, by the next ingest.
ALTER TABLE _store.stories ADD COLUMN language VARCHAR;
ALTER TABLE _store.terms ADD COLUMN language VARCHAR DEFAULT 'en';

-- How the story itself writes each of its eight strongest terms.
ALTER TABLE _store.weights ADD COLUMN word VARCHAR;
UPDATE _store.weights SET word = t.word FROM _store.terms t WHERE weights.term = t.term AND rank < 8;
ALTER TABLE _store.terms DROP COLUMN word;

CREATE OR REPLACE VIEW stories AS
SELECT s.id, s.published, v.title, v.text, v.source, v.url, v.file, s.length, s.topic, s.score, s.is_first,
    original.id AS copy_of, s.first_score, v.extra::JSON AS extra, s.story AS arrival, s.language, v.image,
    v.part_of, v.part_start
FROM _store.stories s
JOIN _store.versions v USING (version)
LEFT JOIN _store.stories original ON original.story = s.copy_of;

CREATE OR REPLACE VIEW topic_terms AS
SELECT topic, arg_max(word, (w, -story)) AS term, sum(w)::DOUBLE / 32767 AS weight
FROM _store.stories JOIN _store.weights USING (story)
WHERE rank < 8 AND traits & 8 = 0
GROUP BY topic, weights.term;

CREATE OR REPLACE VIEW term_counts AS
SELECT s.id AS story, t.stem AS term, c.count, t.language
FROM _store.term_counts c
JOIN _store.stories s USING (version)
JOIN _store.terms t USING (term);

CREATE OR REPLACE VIEW background AS
SELECT stem AS term, count, language FROM _store.terms WHERE count > 0;

COMMENT ON VIEW stories IS 'Each decided story, with its current text and its topic';
COMMENT ON COLUMN stories.length IS 'In terms, so without stop words';
COMMENT ON COLUMN stories.score IS 'How well it fits its topic; null if it was alone there, or the topic was given';
COMMENT ON COLUMN stories.copy_of IS 'The earlier story of which it is a wire copy';
COMMENT ON COLUMN stories.first_score IS 'From 0 to 1: the higher, the less it is like any earlier topic';
COMMENT ON COLUMN stories.extra IS 'The other columns of the input';
COMMENT ON COLUMN stories.arrival IS 'Rises in the order of decision';
COMMENT ON COLUMN stories.language IS 'ISO 639-1: as the input named it, or else detected';
COMMENT ON COLUMN stories.image IS 'The address of its picture, from an enclosure or a column of the input';
COMMENT ON COLUMN stories.part_of IS 'The id of the transcript that it was cut from';
COMMENT ON COLUMN stories.part_start IS 'The place of its first sentence in that transcript, from 0';
COMMENT ON VIEW topic_terms IS 'The key terms of each topic, in its own words, with their summed TF-IDF weights';
COMMENT ON VIEW term_counts IS 'How often each stem occurs in the current text of each story';
COMMENT ON VIEW background IS 'How often each stem occurs in all stories of a language';

-- A sentence holds no line wraps.
UPDATE _store.sentences SET text = regexp_replace(text, '\s*\n\s*', ' ', 'g') WHERE contains(text, chr(10));

-- How a story was appraised for the digest: see tdtdb/summaries/appraisal.py. Null where it was not.
ALTER TABLE _store.stories ADD COLUMN news FLOAT;
ALTER TABLE _store.stories ADD COLUMN opinion FLOAT;

COMMENT ON COLUMN stories.published IS 'UTC; a revision keeps the first, unless it gives `updated` and another date';
COMMENT ON COLUMN stories.is_first IS 'Whether it opened its topic, or is the first that was not forgotten';

-- A user's own table or view gives way to a new public one of its name.
ALTER TABLE IF EXISTS main.corrections RENAME TO my_corrections;
ALTER TABLE IF EXISTS main.watchlists RENAME TO my_watchlists;
ALTER TABLE IF EXISTS main.storylines RENAME TO my_storylines;
ALTER TABLE IF EXISTS main.names RENAME TO my_names;

-- What users have corrected, in order. `topic` follows its topic through merges; `from_topic` stays as it was.
CREATE TABLE _store.corrections (kind VARCHAR, story INTEGER, from_topic VARCHAR, topic VARCHAR, label VARCHAR);
INSERT INTO _store.corrections (kind, from_topic, topic)
SELECT 'merge', from_topic, coalesce(target, to_topic)
FROM _store.moves LEFT JOIN _store.redirects ON to_topic = topic
WHERE reason = 'merged by user'
GROUP BY ALL
ORDER BY min(moves.rowid);

CREATE TABLE _store.watchlists (name VARCHAR, search VARCHAR, "where" VARCHAR);

-- Each topic that is not in the storyline that it began. A storyline has the id of the topic that began it, so the
-- same row says where that id leads.
CREATE TABLE _store.storylines (topic VARCHAR, storyline VARCHAR);

-- The main names and words of each story's first text, by which storylines are linked: see tdtdb/storylines/themes.py.
CREATE TABLE _store.themes (story INTEGER, day INTEGER, feature INTEGER, w UTINYINT);

-- The names in each text. `name` is the fullest form that the text itself has.
CREATE TABLE _store.names (version INTEGER, written VARCHAR, name VARCHAR, kind VARCHAR, count INTEGER, is_prominent BOOLEAN);

ALTER TABLE _store.sentences ADD COLUMN day DATE;

CREATE OR REPLACE VIEW topics AS
SELECT topic AS id,
    coalesce(any_value(label), arg_max(headline, (copy_of IS NULL, typicality, -story))) AS label,
    count(*) AS size,
    min(published) AS first_seen,
    max(published) AS last_seen,
    (SELECT max(published) FROM _store.stories)::DATE - max(published)::DATE
        >= (SELECT value::INTEGER FROM _store.settings WHERE key = 'freeze_days')
        AND (SELECT value IS NULL FROM _store.settings WHERE key = 'topic_column') AS frozen,
    topic IN (SELECT topic FROM _store.corrections WHERE kind = 'mute') AS muted,
    coalesce(any_value(storyline), topic) AS storyline
FROM _store.stories
LEFT JOIN _store.storylines USING (topic)
LEFT JOIN (SELECT topic, label FROM _store.corrections WHERE kind = 'rename') USING (topic)
GROUP BY topic;

CREATE VIEW storylines AS
SELECT storyline AS id, first(label ORDER BY id IN (SELECT topic FROM _store.corrections WHERE kind = 'rename') DESC, size DESC, first_seen, id) AS label,
    count(*) AS topics, sum(size)::BIGINT AS size, min(first_seen) AS first_seen, max(last_seen) AS last_seen
FROM topics
GROUP BY storyline;

-- The names in the stories of a table. A short form that its own story leaves open takes the full form that other stories
-- give it: most of those of its storyline; or else two thirds, and at least three, of its block of 10,000 arrivals.
CREATE MACRO _store.full_names(wanted) AS TABLE
WITH placed AS MATERIALIZED (
    SELECT story, version, topic, coalesce(storyline, topic) AS storyline, story // 10000 AS block,
        story IN (SELECT story FROM query_table(wanted)) AS is_wanted
    FROM _store.stories LEFT JOIN _store.storylines USING (topic)
),
around AS MATERIALIZED (
    FROM placed
    WHERE storyline IN (SELECT storyline FROM placed WHERE is_wanted) OR block IN (SELECT block FROM placed WHERE is_wanted)
),
mentions AS NOT MATERIALIZED (
    FROM _store.names JOIN around USING (version)
),
forms AS MATERIALIZED (
    SELECT storyline, block, CASE WHEN kind = 'person' THEN split_part(name, ' ', -1) ELSE written END AS short, name, kind,
        count(*) AS stories
    FROM mentions
    WHERE contains(name, ' ') AND (kind = 'person' AND written = name OR kind = 'organisation' AND written <> name)
    GROUP BY ALL
),
bare AS (
    SELECT block, name AS short, count(*) AS stories FROM mentions WHERE name IN (SELECT short FROM forms) GROUP BY ALL
),
near AS (  -- of persons only: what one story says that initials stand for may be a joke
    SELECT storyline, short, arg_max(name, (stories, name)) AS name, 'person' AS kind
    FROM (SELECT storyline, short, name, sum(stories) AS stories FROM forms WHERE kind = 'person' GROUP BY ALL)
    GROUP BY ALL HAVING max(stories) > sum(stories) / 2
),
far AS (
    SELECT block, short, arg_max(name, (f.stories, name, kind)) AS name, arg_max(kind, (f.stories, name, kind)) AS kind
    FROM (SELECT block, short, name, kind, sum(stories) AS stories FROM forms GROUP BY ALL) f JOIN bare USING (block, short)
    GROUP BY block, short, bare.stories
    HAVING max(f.stories) >= greatest(3, 2 * sum(f.stories) / 3, bare.stories / 20 * (min(kind) <> 'person')::INTEGER)
)
SELECT story, topic, coalesce(near.name, far.name, m.name) AS name, written, coalesce(near.kind, far.kind, m.kind) AS kind, count,
    is_prominent
FROM (SELECT *, CASE WHEN kind IS DISTINCT FROM 'place' THEN name END AS short FROM mentions WHERE is_wanted) m
LEFT JOIN near USING (storyline, short)
LEFT JOIN far USING (block, short);

CREATE VIEW names AS
SELECT s.id AS story, name, written, kind, count, is_prominent
FROM _store.full_names('_store.stories') JOIN _store.stories s USING (story);

CREATE OR REPLACE VIEW sentences AS
SELECT s.id AS story, x.position, s.topic, x.text, x.useful, x.novel, x.score, x.selected, x.superseded, x.reason, x.day
FROM _store.sentences x
JOIN _store.stories s USING (story);

CREATE VIEW corrections AS
SELECT kind, s.id AS story, from_topic, c.topic, label
FROM _store.corrections c LEFT JOIN _store.stories s USING (story)
ORDER BY c.rowid;

CREATE VIEW watchlists AS
FROM _store.watchlists ORDER BY name;

COMMENT ON VIEW topics IS 'Each topic, labelled by a user or else by its most typical headline';
COMMENT ON COLUMN topics.frozen IS 'Idle for freeze_days at the date of the newest story; a late story may still join';
COMMENT ON VIEW storylines IS 'Each running story, labelled by a topic that a user renamed or else by its largest';
COMMENT ON VIEW names IS 'The people, places and organisations in each story, as written and in full';
COMMENT ON VIEW sentences IS 'Every sentence of every story; a title is position 0';
COMMENT ON COLUMN sentences.selected IS 'Whether it is told in the digest';
COMMENT ON COLUMN sentences.superseded IS 'Whether a revision dropped it';
COMMENT ON COLUMN sentences.reason IS 'Why it was told or held back';
COMMENT ON COLUMN sentences.day IS 'The day that it speaks of, if it names one';
COMMENT ON VIEW corrections IS 'Each move and merge in order, and each label and muting in force, with the topic that it now applies to';
COMMENT ON VIEW watchlists IS 'The saved filters of `digest --watch`';

-- The kinds of word by which a text writes a stem: see tdtdb/text/inflections.py. Null until it is counted again.
ALTER TABLE _store.term_counts ADD COLUMN endings UTINYINT;
