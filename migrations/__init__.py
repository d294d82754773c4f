"""Alembic migrations, run by `lexdb.store.schema`."""
