-- Where a rebuild has put the `members` of an old topic. `is_majority`: they are most of the topic that this one is in.
WITH placed AS MATERIALIZED (
    SELECT story, topic FROM _store.stories SEMI JOIN members USING (story)
),
sizes AS (
    SELECT topic, count(*) AS size, count(*) FILTER (story IN (SELECT story FROM placed)) AS own
    FROM _store.stories SEMI JOIN placed USING (topic) GROUP BY topic
)
SELECT story, topic, 2 * own > size AS is_majority FROM placed JOIN sizes USING (topic) ORDER BY own DESC, story;
