"""The workspace, as a Textual app."""
