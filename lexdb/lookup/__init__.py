"""Questions put to a stored lexicon. The queries are those of sql/lookup.sql."""
