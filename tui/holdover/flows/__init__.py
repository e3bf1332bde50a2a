"""What the commands and screens do: one feature to a file or folder."""
