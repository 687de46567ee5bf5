-- The ids that lead to the page's topics.
SELECT r.topic, place FROM _store.redirects r JOIN placed ON placed.topic = target ORDER BY ALL;
