-- The $most largest storylines that have several topics on the page.
SELECT storyline FROM placed GROUP BY storyline HAVING count(*) > 1 ORDER BY sum(size) DESC, min(opened) LIMIT $most;
