"""Strategies: ways to choose a guess in a position."""
