-- The versions that may hold `updated`, an image, a credential, an entity in their source, or a link whose address is now another.
SELECT version, CASE WHEN id_given OR address_hash IS NULL THEN id END AS id, published, title, text, source, url, extra
FROM _store.versions
WHERE version BETWEEN $first AND $last
    AND (regexp_matches(extra, '(?i)updat|modif|lastmod|更新|pass|pwd|secret|token|key|cookie|auth["_i]|credential|session|bearer|_url|@')
        OR regexp_matches(extra, '(?i)image|img|photo|picture|thumbnail|media|enclosure|\.(jpe?g|png|webp)')
        OR regexp_matches(concat_ws(' ', id, source, url), '(?i)#[/!]|@|&#?\w+;|(password|secret|key|token)='));
