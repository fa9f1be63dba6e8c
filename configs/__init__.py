"""The shipped games and studies, as TOML."""
