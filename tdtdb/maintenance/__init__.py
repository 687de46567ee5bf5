"""Looking after a database: status, check, corrections, forget and rebuild."""
