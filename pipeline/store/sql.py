"""The results folder as a DuckDB database, with a view of each table."""

import contextlib
import functools
import io
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime
from typing import Any, TypeVar

import duckdb
import pyarrow as pa
from fsspec import AbstractFileSystem

from wordlab.model.errors import InputError, RunError, WordlabError
from wordlab.store import sealing
from wordlab.store.results import Results
from wordlab.store.tables import SCHEMAS

Connection = duckdb.DuckDBPyConnection
T = TypeVar("T")

PROTOCOL = "wordlab"
FILES_IN_MEMORY = 16  # DuckDB opens a file several times in a row
NO_DOWNLOADS = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}

# A code's digits in base 3 are its tiles, the last one first. `rpad` also cuts the code of a win,
# which is as long as the game's longest word, to the length of the guess.
REPLIES = """
    CREATE VIEW replies AS
    SELECT game, job, guess, answer,
        translate(rpad(reverse(to_base(code, 3)), length(guess)::INT, '0'), '012', 'BYG') AS reply,
        code, guess = answer AS is_win
    FROM (
        SELECT game, job, guess, unnest(patterns) AS code, unnest(range(len(patterns))) AS position
        FROM patterns
    ) JOIN answers USING (game, job, position)
"""


def with_database(results: Results, work: Callable[[Connection], T]) -> T:
    """Call `work` with a connection. DuckDB's errors become ours, and Ctrl-C stops it."""
    files = _CheckedFiles(results)
    try:
        with _connect(files) as connection:
            return _interruptibly(work, connection)
    except duckdb.Error as error:
        raise files.failure or _translated(error) from None


def fetch(connection: Connection, sql: str, *parameters: object) -> list[dict[str, Any]]:
    cursor = connection.execute(sql, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


class _CheckedFiles(AbstractFileSystem):  # type: ignore[misc]
    """The tables' files, as DuckDB sees them.

    Each is checked as it is opened, so a query pays only for the tables that it uses. The folder's
    own name never reaches SQL or a glob, and a URL needs no extension.
    """

    protocol = PROTOCOL
    cachable = False

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.shows_rows = False
        self.failure: WordlabError | None = None
        self._files = functools.cache(results.files)
        self._content = functools.lru_cache(FILES_IN_MEMORY)(results.content)

    def glob(self, path: str, **_: object) -> list[str]:
        table = self._table(path)
        with self._keeping_failure():
            names = self._files(table) if self.shows_rows else []
        return [f"{PROTOCOL}://{name}" for name in names or [table]]

    def info(self, path: str, **_: object) -> dict[str, Any]:
        return {"name": path, "type": "file", "size": len(self._read(path))}

    def modified(self, path: str) -> datetime:
        return datetime.fromtimestamp(0, UTC)

    def _open(self, path: str, mode: str = "rb", **_: object) -> io.BytesIO:
        if mode != "rb":
            raise PermissionError("a query cannot change the results")
        return io.BytesIO(self._read(path))

    def _read(self, path: str) -> bytes:
        """A table's bare name, like a file that has just been removed, has columns but no rows."""
        name, table = self._strip_protocol(path), self._table(path)
        with self._keeping_failure():
            content = None if name == table else self._content(name)
        return content or _without_rows(table)

    def _table(self, path: str) -> str:
        return str(self._strip_protocol(path).partition("/")[0])

    @contextlib.contextmanager
    def _keeping_failure(self) -> Iterator[None]:
        try:
            yield
        except WordlabError as error:
            self.failure = error  # DuckDB passes on only its text, with a traceback
            raise


@functools.cache
def _without_rows(table: str) -> bytes:
    # Not `empty_table`, which imports pandas where it is installed.
    return sealing.encode(pa.Table.from_batches([], SCHEMAS[table]))


@contextlib.contextmanager
def _connect(files: _CheckedFiles) -> Iterator[Connection]:
    with (
        tempfile.TemporaryDirectory(prefix="wordlab-") as spill,
        duckdb.connect(config={**NO_DOWNLOADS, "temp_directory": spill}) as connection,
    ):
        connection.execute("SET enable_progress_bar = false")  # it would draw on standard output
        connection.execute("SET python_enable_replacements = false")  # our variables are no tables
        connection.register_filesystem(files)
        for table in SCHEMAS:
            connection.execute(
                f"CREATE VIEW {table} AS FROM read_parquet('{PROTOCOL}://{table}/*')"
            )
        connection.execute(REPLIES)
        files.shows_rows = True  # only now, because defining a view opens its first file
        yield connection


def _interruptibly(work: Callable[[Connection], T], connection: Connection) -> T:
    """On the main thread, DuckDB would turn Ctrl-C into an error of its own."""
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(work, connection)
        try:
            return outcome.result()
        finally:
            while not outcome.done():  # an interrupt between two statements is lost
                connection.interrupt()
                wait([outcome], timeout=0.05)


def _translated(error: duckdb.Error) -> WordlabError:
    """One line, without the excerpt of SQL that DuckDB points into."""
    message = " ".join(str(error).partition("\n\n")[0].split())
    is_the_machine = isinstance(error, duckdb.OutOfMemoryException) or "No space left" in message
    return RunError(message) if is_the_machine else InputError(message)
