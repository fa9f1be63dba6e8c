"""The shipped word lists; README.md has their credits."""
