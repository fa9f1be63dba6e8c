"""The `wordlab` command. Heavy imports stay inside functions, so that `--help` is quick."""
