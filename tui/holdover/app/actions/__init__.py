"""What the keys that work in every pane do. Each function takes the app, and calls a flow."""
