"""Takes over a chat from its record."""
