"""Small modal screens that ask one thing, and the frame that they share."""
