"""The vocabulary: rules, games, positions, questions and trees. It imports nothing else of ours."""
