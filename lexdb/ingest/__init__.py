"""From files to stored sentences, verb uses and counts."""
