"""Offers sentences of a chat for its board, and remembers what the person did with them."""
