"""A client as unlike the others as may be: one database of chats, and hooks in a dialect of its own."""
