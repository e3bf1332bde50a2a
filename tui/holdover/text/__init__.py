"""Boards, handoffs and blocks as pure functions over text."""
