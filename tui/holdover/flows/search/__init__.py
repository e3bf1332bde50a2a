"""Searches handoffs, boards, discarded entries and everything that was said."""
