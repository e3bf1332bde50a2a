"""The panes of the workspace. Each has its keys in one file, and its rows in another."""
