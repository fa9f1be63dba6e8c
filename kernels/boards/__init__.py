"""Choosing one guess for several boards. docs/boards.md explains the methods."""
