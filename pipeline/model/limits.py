"""The limits on what users bring; docs/word-lists.md states them."""

MIN_LENGTH = 2
MAX_LENGTH = 11
MAX_SYMBOLS = 255
MAX_WORDS = 500_000  # kept from one list, after --length
MAX_COLUMNS = 1_000
MAX_PARQUET_ROWS = 20_000_000  # its size on disk says little
MAX_FILE_MIB = 128
MAX_FILE_BYTES = MAX_FILE_MIB * 2**20
