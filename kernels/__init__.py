"""Arrays in, arrays out: NumPy and numba only. Nothing here knows words, files or dask."""
