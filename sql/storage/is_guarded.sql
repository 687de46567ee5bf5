-- Whether another reader in this process has already run guard.sql.
SELECT current_setting('lock_configuration');
