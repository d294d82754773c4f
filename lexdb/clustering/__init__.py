"""Mathematics on arrays: seeded, and with no input or output."""
