"""Lays a chat out for reading, and finds a place in it."""
