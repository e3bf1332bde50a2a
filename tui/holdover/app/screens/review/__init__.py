"""Review: the kept entries of every board, with the keys of triage."""
