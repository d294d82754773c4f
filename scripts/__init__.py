"""What makes the bundled data and the command reference."""
