"""Advice during a game, and grades after it."""
