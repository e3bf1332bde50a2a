"""Reads any Markdown file as headings and entries, and edits it line by line."""
