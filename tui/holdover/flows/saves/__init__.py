"""Hands work from one session to the next."""
