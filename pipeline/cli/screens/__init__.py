"""How results and games look in a terminal."""
