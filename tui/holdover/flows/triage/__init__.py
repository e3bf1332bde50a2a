"""Keeps, folds and discards a board's entries."""
