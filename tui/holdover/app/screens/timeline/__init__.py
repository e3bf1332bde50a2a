"""The timeline: each day's sessions, and what became of every entry."""
