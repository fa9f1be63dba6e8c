"""The commands, by the panel of `--help` that lists them."""
