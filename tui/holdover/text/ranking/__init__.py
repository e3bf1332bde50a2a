"""Ranks passages of text for a question, with no model. Recall and search share it."""
