"""Reads what a person copied from a chat in a browser: a whole conversation, or a reply with notes."""
