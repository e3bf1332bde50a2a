"""Chats from a browser, which a person has imported or pasted. holdover keeps the only local copy."""
