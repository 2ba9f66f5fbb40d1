"""The database, history, repair, backups and records. All SQL is here."""
