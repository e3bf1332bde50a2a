"""Keeps a handoff short and well formed."""
