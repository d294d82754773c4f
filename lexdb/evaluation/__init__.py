"""Scores against gold data, each beside its baseline."""
