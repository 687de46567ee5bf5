"""Questions put to a database. Nothing here changes a story or a topic."""
