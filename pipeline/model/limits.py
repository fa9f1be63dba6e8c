"""The limits on what users bring; docs/limits.md states them."""

MIN_LENGTH = 2
MAX_LENGTH = 11
MAX_SYMBOLS = 255
MAX_WORDS = 500_000  # kept from one list, after --length
MAX_WEIGHT = 10**7  # greater sums of weights are scaled to about this
MAX_STORED_WEIGHT = 2**24  # the sum that the kernels can hold
MAX_ENTRIES = 10_000_000  # lines, cells and words in a file, since its size says little of the work
MAX_PARQUET_ROWS = 20_000_000
MAX_COLUMNS = 1_000
MAX_GUESS_LIMIT = 1_000
MAX_PLAYED_GAMES = 100_000
MAX_NESTING = 100  # of brackets, in JSON and source code
MAX_KEY_PARTS = 8  # tomllib's memory grows with the square of a dotted key's length
MAX_FILE_MIB = 128
MAX_FILE_BYTES = MAX_FILE_MIB * 2**20
MAX_SOURCE_MIB = 8  # besides its runs of plain literals, since tokenising is slow
MAX_TOML_MIB = 1
MAX_OPENING_WORDS = 10
MAX_PAIR_PLACES = 100_000  # that `solve` and `rank` keep
MAX_WORST_ADVISED = 30  # guesses, past which `assist --goal worst` gives the usual advice
MAX_REPEATS = 100_000
MAX_WORKERS = 4096
MAX_BOUND = 10**8
