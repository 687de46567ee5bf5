-- The `chosen` stories of the last 24 hours and of the two weeks before, copies aside. The time is that of the newest.
WITH now AS (
    SELECT max(published) AS moment FROM _store.stories WHERE published <= coalesce($until::TIMESTAMP, 'infinity')
)
SELECT story, topic, published > moment - INTERVAL 1 DAY AS is_recent, story IN (SELECT story FROM chosen) AS is_chosen
FROM _store.stories, now
WHERE published > moment - INTERVAL 15 DAYS AND published <= moment AND copy_of IS NULL;
