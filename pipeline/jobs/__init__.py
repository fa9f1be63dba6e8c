"""Jobs: sets of idempotent shards, named by a hash of their lists, rules and parameters."""
