"""The game itself, to play or to watch."""
