"""The timeline, and second thoughts about a verdict."""
