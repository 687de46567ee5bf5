"""Looking after a database: status, check, merge, forget and rebuild."""
