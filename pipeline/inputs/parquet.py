"""Parquet: the words in one of its columns."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wordlab.inputs.cells import SAMPLE_ROWS, Entry, Row
from wordlab.inputs.columns import choose_column
from wordlab.inputs.messages import Tally, refusal
from wordlab.inputs.options import ListOptions
from wordlab.inputs.text import read_bytes
from wordlab.model.limits import MAX_PARQUET_ROWS
from wordlab.model.spelling import unquote


def parquet_entries(path: Path, options: ListOptions) -> Iterator[Entry]:
    content = read_bytes(path)
    if not content:
        raise refusal(path, "the file is empty.")
    try:
        file = pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True)
        if file.metadata.num_rows > MAX_PARQUET_ROWS:
            raise refusal(path, f"the table has more than {MAX_PARQUET_ROWS:,} rows, the limit.")
        yield from _entries(path, file, _word_column(path, file, options.column))
    except (pa.ArrowException, OSError, ValueError):
        raise refusal(path, "this is not a Parquet file, or it is damaged.") from None


def _word_column(path: Path, file: pq.ParquetFile, wanted: str | None) -> str:
    names: list[str] = file.schema_arrow.names
    readable = [field.name for field in file.schema_arrow if _may_hold_words(field.type)]
    sample = next(file.iter_batches(SAMPLE_ROWS, columns=readable, use_threads=False), None)
    records = sample.to_pylist() if sample else []
    rows = [Row(0, [_text(record.get(name)) for name in names]) for record in records]
    if not any(row.filled for row in rows):
        raise refusal(path, "the table is empty, or has no column of text.")
    name = names[choose_column(path, names, rows, wanted)]
    if name not in readable:
        raise refusal(path, f"the column {name!r} does not hold text.")
    return name


def _may_hold_words(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    texts = (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.large_binary())
    return kind in texts or bool(pa.types.is_integer(kind))


def _entries(path: Path, file: pq.ParquetFile, name: str) -> Iterator[Entry]:
    skipped = Tally("skipped rows without a word", unit="row")
    batches = file.iter_batches(columns=[name], use_threads=False)
    values = (value for batch in batches for value in batch.column(0).to_pylist())
    for number, value in enumerate(values, 1):
        if word := _text(value):
            yield number, word
        else:
            skipped.add(number, "")
    skipped.report(path)


def _text(value: str | bytes | int | None) -> str:
    if value is None:
        return ""
    return unquote(value.decode(errors="replace") if isinstance(value, bytes) else str(value))
