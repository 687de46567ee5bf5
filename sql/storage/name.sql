-- The name of the open database, quoted as an identifier.
SELECT '"' || replace(current_database(), '"', '""') || '"';
