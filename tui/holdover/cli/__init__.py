"""Parses arguments, calls one flow, prints."""
