"""The database file: opening it, taking turns on it, and running steps from sql/."""
