-- What the topic measures need. TDT marks the teasers and adverts of a broadcast, and NIST did not score them.
SELECT s.id, s.topic, s.published, s.is_first, s.first_score,
    NOT coalesce(regexp_matches(v.extra, '(?i)"doctype": "miscellaneous'), false) AS is_news
FROM _store.stories s JOIN _store.versions v USING (version)
ORDER BY s.story;
