"""Works through the plan in Blocks.md."""
