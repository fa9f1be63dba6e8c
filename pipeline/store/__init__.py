"""The results folder: Parquet tables, and work in progress."""
