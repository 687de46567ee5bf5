-- Removes a watchlist.
DELETE FROM _store.watchlists WHERE name = $name;
