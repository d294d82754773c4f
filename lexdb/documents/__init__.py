"""From a saved file to clean paragraphs, their places in it, and its metadata."""
