"""A query's rows, written to a file as a table, CSV, JSON or Parquet."""

import itertools
import json
import math
import re
from collections.abc import Callable
from pathlib import Path

import pyarrow.parquet as pq
from duckdb import DuckDBPyRelation as Rows
from rich.console import Console

from wordlab.cli import console

SHOWN_ROWS, SHOWN_CHARACTERS = 1000, 200
BATCH_ROWS = 10_000
INTEGERS = {
    f"{sign}{size}"
    for sign in ("", "u")
    for size in ("tinyint", "smallint", "integer", "bigint", "hugeint")
}
FRACTIONS = {"float", "double", "decimal"}
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def write_table(rows: Rows, path: Path) -> None:
    found = _recast(rows, _for_reading).limit(SHOWN_ROWS + 1).fetchall()
    names = _distinct(rows.columns)
    shown = [dict(zip(names, map(_shortened, row), strict=True)) for row in found[:SHOWN_ROWS]]
    with path.open("w", encoding="utf-8") as file:
        page = Console(file=file, width=console.out.width, force_terminal=False)
        if names == ["explain_key", "explain_value"]:  # a plan is a drawing of many lines
            for line in "\n".join(plan for _, plan in found).splitlines():
                page.print(console.text(line))
        else:
            page.print(console.table(shown, names))
    if len(found) > SHOWN_ROWS:
        console.tell(f"Only the first {SHOWN_ROWS:,} rows are shown. --format csv gives them all.")


def write_csv(rows: Rows, path: Path) -> None:
    names = [f"'{name}" if re.match(FORMULA_START, name) else name for name in rows.columns]
    _recast(rows, _for_spreadsheets, names).write_csv(str(path), header=True)


def write_objects(rows: Rows, path: Path) -> None:
    """The first half of writing JSON: DuckDB can spell every type."""
    _recast(rows).project("to_json(struct_pack(*COLUMNS(*)))::VARCHAR").write_parquet(str(path))


def join_objects(objects: Path) -> Path:
    """The second half. DuckDB writes NaN and Infinity, which JSON lacks: they become null."""
    path, separator = objects.with_suffix(".json"), ""
    decoder = json.JSONDecoder(parse_constant=lambda _: None, parse_float=_finite)
    with path.open("w", encoding="utf-8") as file, pq.ParquetFile(objects) as source:
        file.write('{"rows": [')
        for batch in source.iter_batches(BATCH_ROWS):
            for row in batch.column(0).to_pylist():
                file.write(separator + json.dumps(decoder.decode(row)))
                separator = ", "
        file.write("]}\n")
    return path


def write_parquet(rows: Rows, path: Path) -> None:
    _recast(rows).write_parquet(str(path), compression="zstd")


WRITERS = {"table": write_table, "csv": write_csv, "json": write_objects, "parquet": write_parquet}


def _recast(
    rows: Rows,
    cast: Callable[[str, str], str] = lambda column, _: column,
    names: list[str] | None = None,
) -> Rows:
    """Each column as `cast(column, its type)`, under a name that no other has."""
    quoted = [name.replace('"', '""') for name in _distinct(names or rows.columns)]
    columns = enumerate(zip(rows.types, quoted, strict=True), start=1)
    return rows.project(
        ", ".join(f'{cast(f"#{place}", kind.id)} AS "{name}"' for place, (kind, name) in columns)
    )


def _for_reading(column: str, kind: str) -> str:
    if kind in INTEGERS or kind == "boolean":
        return column
    return f"{column}::DOUBLE" if kind in FRACTIONS else f"{column}::VARCHAR"


def _for_spreadsheets(column: str, kind: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if kind in INTEGERS | FRACTIONS or kind == "bignum":
        return column
    return rf"regexp_replace({column}::VARCHAR, '{FORMULA_START}', '''\1')"


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and SQL ignores case."""
    taken: dict[str, str] = {}
    for name in names:
        candidates = (f"{name}_{copy}" if copy else name for copy in itertools.count())
        free = next(candidate for candidate in candidates if candidate.lower() not in taken)
        taken[free.lower()] = free
    return list(taken.values())


def _shortened(value: object) -> object:
    is_long = isinstance(value, str) and len(value) > SHOWN_CHARACTERS
    return f"{str(value)[:SHOWN_CHARACTERS]}…" if is_long else value


def _finite(number: str) -> float | None:
    return float(number) if math.isfinite(float(number)) else None
