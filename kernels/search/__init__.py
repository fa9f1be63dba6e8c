"""The exact branch-and-bound search. docs/search.md is the map."""
