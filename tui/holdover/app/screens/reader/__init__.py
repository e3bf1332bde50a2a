"""The reader: the conversation of a session, from which any sentence can be lifted onto its board."""
