"""The jobs that turn a corpus's counts into classes, types and patterns."""
