-- What happened in each topic of the `span`, and the inputs from which its importance is learned: how much news its
-- stories hold, copies aside and opinion at a discount; how many sources carry it; and how much news it held in the
-- three days before.
WITH valued AS (
    SELECT *, (1e6 * (news * (1 - opinion / 2)) ** 3)::BIGINT AS news_value FROM span
),
now AS MATERIALIZED (
    SELECT topic, count(*) FILTER (is_new) AS new_stories, bool_or(is_first AND is_new) AS is_new,
        greatest(sum(news_value) FILTER (copy_of IS NULL), max(news_value), 1) / 1e6 AS news,
        greatest(count(DISTINCT source), 1) AS sources, min(published) AS since
    FROM valued GROUP BY topic
),
past AS (
    SELECT topic, sum((1e6 * coalesce(s.news, 0.5) ** 3)::BIGINT) / 1e6 AS news FROM _store.stories s JOIN now USING (topic)
    WHERE published < since AND published::DATE >= since::DATE - 3 AND copy_of IS NULL
    GROUP BY topic
)
SELECT topic, new_stories, is_new, ln(now.news) AS news, ln(sources) AS sources,
    ln(1 + coalesce(past.news, 0)) AS past
FROM now LEFT JOIN past USING (topic)
ORDER BY topic;
