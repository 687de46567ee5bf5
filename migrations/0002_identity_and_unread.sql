-- Format 2: what orders a story's versions, what each reader was given, and what `forget` needs to be exact.
-- format_2.py fills in what SQL cannot, in the same transaction.

-- A version's stamp is `updated`, or else `published`. `latest` is the last stamp under which it came again.
ALTER TABLE _store.versions ADD COLUMN updated TIMESTAMP;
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

COMMENT ON COLUMN stories.published IS 'UTC; a revision keeps the first, unless it gives `updated` and another date';
COMMENT ON COLUMN stories.is_first IS 'Whether it opened its topic, or is the first that was not forgotten';
