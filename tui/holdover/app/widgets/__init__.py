"""Parts that any pane or screen can use. None knows about boards or handoffs."""
