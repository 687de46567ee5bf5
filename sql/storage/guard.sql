-- Shuts a reader off from all files. With external access off, DuckDB would still let a query write over the database.
SET TimeZone = 'UTC';
SET enable_progress_bar = false;
SET temp_directory = '';
SET enable_external_access = false;
SET disabled_filesystems = 'LocalFileSystem';
SET allowed_configs = ['memory_limit'];
SET lock_configuration = true;
