"""Brings back what a person kept or folded, when it is asked for or a prompt needs it."""
