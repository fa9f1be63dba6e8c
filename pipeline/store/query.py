"""The rows of a user's SQL, with names and types that other programs can take."""

import contextlib
import itertools
import re
from collections.abc import Callable
from typing import TypeVar

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyRelation as Rows

from wordlab.model.errors import InputError
from wordlab.store.results import Results
from wordlab.store.sql import Connection, with_database

T = TypeVar("T")

# In the name of a type, at any depth. The quoted text of a field's name or an enum is passed over.
WIDE_INTEGER = re.compile(r"""("[^"]*"|'[^']*')|\b(?:U?HUGEINT|BIGNUM)(?=[,)\[]|$)""")


def query_table(results: Results, sql: str) -> pa.Table:
    return with_database(
        results, lambda connection: exactly(select(connection, sql), Rows.to_arrow_table)
    )


def select(connection: Connection, sql: str) -> Rows:
    """The last statement's rows, not yet computed."""
    if sql != sql.encode(errors="replace").decode():
        raise InputError("The SQL is not valid UTF-8.")
    rows: Rows | None = connection.sql(sql)
    if rows is None:
        raise InputError("The SQL gives no rows to show. End it with a query, such as SELECT.")
    return rows


def exactly(rows: Rows, export: Callable[[Rows], T]) -> T:
    """A sum of integers has 128 bits, which Parquet and Arrow lack: DuckDB would write a double.
    Such columns go as the first of these types that holds them all."""

    def narrowed(target: str) -> Rows:
        def cast(column: str, kind: str) -> str:
            narrow = WIDE_INTEGER.sub(lambda found: found[1] or target, kind)
            return column if narrow == kind else f"{column}::{narrow}"

        return recast(rows, cast)

    if narrowed("BIGINT").types != rows.types:
        for target in ("BIGINT", "DECIMAL(38, 0)"):
            with contextlib.suppress(duckdb.ConversionException, duckdb.OutOfRangeException):
                return export(narrowed(target))
    return export(narrowed("VARCHAR"))


def recast(
    rows: Rows,
    cast: Callable[[str, str], str] = lambda column, _: column,
    names: list[str] | None = None,
) -> Rows:
    """Each column as `cast(column, its type)`, under a name that no other has."""
    quoted = [name.replace('"', '""') for name in _distinct(names or rows.columns)]
    columns = enumerate(zip(rows.types, quoted, strict=True), start=1)
    return rows.project(
        ", ".join(f'{cast(f"#{place}", str(kind))} AS "{name}"' for place, (kind, name) in columns)
    )


def _distinct(names: list[str]) -> list[str]:
    """A join can give two columns one name, and SQL ignores case."""
    taken: dict[str, str] = {}
    for name in names:
        candidates = (f"{name}_{copy}" if copy else name for copy in itertools.count())
        free = next(candidate for candidate in candidates if candidate.lower() not in taken)
        taken[free.lower()] = free
    return list(taken.values())
