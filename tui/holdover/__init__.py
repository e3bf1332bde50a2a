"""Decide what crosses from one AI chat to the next."""
