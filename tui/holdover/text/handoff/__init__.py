"""Reads, folds into, checks, conforms and prunes a handoff."""
