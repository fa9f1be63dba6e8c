"""Parquet, as a table."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wordlab.inputs.cells import Row, Table, as_cell
from wordlab.inputs.messages import refusal
from wordlab.inputs.text import read_bytes
from wordlab.model.limits import MAX_PARQUET_ROWS


def parquet_table(path: Path) -> Table:
    rows = _rows(path)
    return Table(rows, next(rows).cells, "row")


def _rows(path: Path) -> Iterator[Row]:
    """The names of the columns, and then the rows."""
    try:
        file = pq.ParquetFile(pa.BufferReader(read_bytes(path)), page_checksum_verification=True)
        if file.metadata.num_rows > MAX_PARQUET_ROWS:
            raise refusal(path, f"the table has more than {MAX_PARQUET_ROWS:,} rows, the limit.")
        yield Row(0, file.schema_arrow.names)
        batches = (batch.to_pydict().values() for batch in file.iter_batches(use_threads=False))
        for number, row in enumerate((row for b in batches for row in zip(*b, strict=True)), 1):
            yield Row(number, list(map(as_cell, row)))
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise refusal(path, "this is not a Parquet file, or it is damaged.") from None
