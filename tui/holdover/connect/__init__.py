"""What clients talk to: hooks, the MCP server and set-up."""
