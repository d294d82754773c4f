"""What a build makes and typing reads, with no database."""
