"""The files that a user asks for by name."""
