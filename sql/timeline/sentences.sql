-- What the `members` say of each day: each sentence that speaks of it, and those up to position $top of a story
-- of that day which name none. A text that is repeated counts once. A database without sentences has only headlines.
-- A sentence that writes out the year of a day just past, as no reporter does, is a time stamp or a caption.
WITH dated AS (
    SELECT story, position, text, useful, reason IN $sound AS is_sound,
        CASE WHEN NOT (abs(published - x.day) <= 7 AND contains(text, year(x.day)::VARCHAR)) THEN x.day END AS day
    FROM _store.sentences x JOIN members USING (story)
    WHERE story >= $first AND (x.day IS NOT NULL OR position <= $top) AND NOT superseded AND reason NOT IN $junk
),
said AS (
    FROM dated WHERE day IS NOT NULL OR position <= $top
    UNION ALL
    SELECT story, 0, headline, 0.5, true, NULL FROM members WHERE $has_no_sentences
)
SELECT story, position, text, coalesce(day, published) AS day, said.day IS NOT NULL AS is_dated,
    published - coalesce(day, published) AS days_later, useful, is_sound, is_about, language
FROM said JOIN members USING (story)
QUALIFY row_number() OVER (PARTITION BY text ORDER BY story, position) = 1
ORDER BY story, position;
