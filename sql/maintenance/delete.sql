-- Removes every row of the doomed stories, and every mention of them.
UPDATE _store.counters SET value = 1 WHERE name = 'unscrubbed';

DELETE FROM _store.stories WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.revisions WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.passages WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.weights WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.themes WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.runners_up WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.moves WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.sentences WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.delivered WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.corrections WHERE topic NOT IN (SELECT topic FROM _store.stories);
UPDATE _store.corrections SET story = NULL WHERE story IN (SELECT story FROM doomed);  -- the topics still stay apart
DELETE FROM _store.gists WHERE story IN (SELECT story FROM doomed);
DELETE FROM _store.similarities WHERE a IN (SELECT story FROM doomed) OR b IN (SELECT story FROM doomed);
DELETE FROM _store.versions WHERE version IN (SELECT version FROM doomed_versions);
DELETE FROM _store.names WHERE version IN (SELECT version FROM doomed_versions);
DELETE FROM _store.term_counts WHERE version IN (SELECT version FROM doomed_versions);

-- Words that only they held.
DELETE FROM _store.terms WHERE count = 0 AND term NOT IN (SELECT term FROM _store.term_counts);

INSERT INTO _store.forgotten (hash)
SELECT DISTINCT (md5_number(raw) >> 65)::BIGINT FROM _store.rejects WHERE rowid IN (FROM doomed_rejects) AND raw <> '';
DELETE FROM _store.rejects WHERE rowid IN (FROM doomed_rejects);

UPDATE _store.sentences SET repeats_story = NULL, repeats_position = NULL
WHERE repeats_story IN (SELECT story FROM doomed);
