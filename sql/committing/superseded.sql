-- Marks the sentences that revisions dropped.
UPDATE _store.sentences x SET superseded = latest.superseded
FROM (SELECT story, position, arg_max(superseded, turn) AS superseded FROM changes GROUP BY ALL) latest
WHERE x.story = latest.story AND x.position = latest.position AND x.superseded <> latest.superseded;
