"""Optimal play as a job: the question, the shards, what they found, and their direction."""
