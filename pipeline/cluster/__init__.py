"""Running shards on dask, on the local cores or on a cluster."""
