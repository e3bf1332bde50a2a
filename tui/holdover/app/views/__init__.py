"""Turns the desk into lines to paint."""
