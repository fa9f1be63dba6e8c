"""The results folder as one HTML page."""
