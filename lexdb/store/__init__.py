"""PostgreSQL: the connection, the embedded server, the tables, bulk loads and runs."""
