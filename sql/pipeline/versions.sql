-- The versions of one window. A scan keeps their stored order, which is the order of decision.
SELECT * EXCLUDE (source, url, extra, file, line),
    coalesce(title, regexp_replace(left(text, 200), '(?s)^(.{30,}?[.!?。！？])\s.*|^(.{1,140})\s.{60,}', '\1\2')) AS headline
FROM _store.versions
WHERE version BETWEEN $first AND $last;
