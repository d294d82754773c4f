"""The public views and the named queries."""
