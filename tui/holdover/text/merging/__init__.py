"""Settles the conflict marks that git leaves in a handoff."""
