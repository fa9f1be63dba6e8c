"""The game as one HTML page."""
