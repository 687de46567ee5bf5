-- Removes every row of the doomed stories, and every mention of them.
UPDATE store.counters SET value = 1 WHERE name = 'unscrubbed';

DELETE FROM store.stories WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.revisions WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.passages WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.weights WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.runners_up WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.moves WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.sentences WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.gists WHERE story IN (SELECT story FROM doomed);
DELETE FROM store.similarities WHERE a IN (SELECT story FROM doomed) OR b IN (SELECT story FROM doomed);
DELETE FROM store.versions WHERE version IN (SELECT version FROM doomed_versions);
DELETE FROM store.term_counts WHERE version IN (SELECT version FROM doomed_versions);

-- Words that only they held; and the rejected rows of files of which no story is left.
DELETE FROM store.terms WHERE count = 0 AND term NOT IN (SELECT term FROM store.term_counts);
DELETE FROM store.rejects WHERE file IN (SELECT file FROM doomed_versions EXCEPT SELECT file FROM store.versions);

UPDATE store.sentences SET repeats_story = NULL, repeats_position = NULL WHERE repeats_story IN (SELECT story FROM doomed);

-- The first copy that stays becomes the original of the others.
UPDATE store.stories SET copy_of = nullif(heir.story, stories.story)
FROM (
    SELECT copy_of, min(story) AS story FROM store.stories WHERE copy_of IN (SELECT story FROM doomed) GROUP BY copy_of
) heir
WHERE stories.copy_of = heir.copy_of;
