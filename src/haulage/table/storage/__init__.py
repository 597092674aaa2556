"""What is on disk: the data folder, the database, and each table's rows."""
