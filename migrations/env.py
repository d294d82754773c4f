"""Runs the migrations on the connection that `lexdb.store.schema` provides."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
