-- The names in the `chosen` stories, those in the most first. A name has the kind that most stories give it.
WITH held AS (
    SELECT story, topic, name, min(kind) AS kind, sum(count) AS count FROM _store.full_names('chosen') GROUP BY ALL
),
counted AS (
    SELECT name, [count(*) FILTER (kind = 'person'), count(*) FILTER (kind = 'place'), count(*) FILTER (kind = 'organisation')] AS votes,
        count(*) AS stories, count(DISTINCT held.topic) AS topics, sum(count)::BIGINT AS count,
        min(published) AS first_seen, max(published) AS last_seen
    FROM held JOIN _store.stories USING (story)
    GROUP BY name
)
SELECT name, ['person', 'place', 'organisation'][list_position(votes, nullif(list_max(votes), 0))] AS kind, * EXCLUDE (name, votes)
FROM counted
ORDER BY stories DESC, count DESC, name;
