-- The stories that a digest speaks of: in each topic with a sentence in `backlog`, the chosen ones that came with those
-- sentences or after window $seen, and any older one that a revision gave such a sentence.
-- `weight` says how well a story can speak for its topic: it is typical, it is news, and it is a report.
-- In doubt a story is an opinion piece, since all that it loses is to head an item where there is a report.
-- To be cited as one takes more.
WITH telling AS (
    SELECT topic, least($seen, min(batch) - 1) AS after FROM backlog JOIN chosen USING (story) GROUP BY topic
),
members AS (
    SELECT story, version, s.id, topic, s.published, source, language, copy_of, batch > after AS is_new, is_first,
        CASE WHEN is_first THEN greatest(typicality, 0.1) ELSE typicality END AS typicality, coalesce(news, 0.5) AS news,
        CASE WHEN regexp_matches(title, '^\PL*(?:' || $opinion || ')\s*[:：|丨–—-]|[|–—-]\s*(?:' || $opinion || ')\PL*$', 'i')
            OR regexp_matches(url, '[/.](?:' || $opinion || ')[/.]', 'i')
            OR regexp_matches(source, '(?:^|\s)(?:' || $opinion || ')$', 'i')
        THEN 1 ELSE coalesce(opinion, 0) END AS opinion
    FROM (FROM _store.stories SEMI JOIN chosen USING (story) WHERE story >= $first) s
    JOIN telling USING (topic)
    JOIN (SELECT version, title, source, url FROM _store.versions WHERE version >= $first) USING (version)
    WHERE is_new OR story IN (SELECT story FROM backlog)
)
SELECT * EXCLUDE (typicality), opinion > 0.35 AS may_be_opinion, opinion > 0.7 AS is_opinion, (0.2 + typicality) * news * (1.2 - opinion) AS weight
FROM members;
