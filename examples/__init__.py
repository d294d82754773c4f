"""The corpus and article of `lexdb demo`."""
