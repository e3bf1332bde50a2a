"""The words that mark a sentence, one table for each language."""
