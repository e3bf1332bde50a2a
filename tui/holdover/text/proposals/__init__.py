"""Finds the few sentences of a chat that are worth keeping, with no model."""
