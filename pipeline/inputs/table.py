"""The words in rows of cells, which may begin with a title and a header."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import mode

from wordlab.inputs.cells import SAMPLE_ROWS, Entry, Row, Table, is_number, is_wordlike
from wordlab.inputs.columns import choose_column
from wordlab.inputs.headers import find_header, is_lone_header, is_word_heading, may_be_heading
from wordlab.inputs.messages import Tally, quote, refusal, warn
from wordlab.inputs.options import ListOptions
from wordlab.model.limits import MAX_LENGTH, MIN_LENGTH
from wordlab.model.spelling import is_word, normalise


def table_entries(path: Path, table: Table, options: ListOptions) -> Iterator[Entry]:
    rows = table.rows
    top = list(islice(rows, SAMPLE_ROWS))
    if not any(row.filled for row in top):
        return iter(())
    if table.names is not None:
        column = choose_column(path, table.names, top, options.column)
        return _column_entries(path, chain(top, rows), column, None, table.unit)
    if len(top) == 1 and _is_list_on_one_line(top[0], options):
        return ((top[0].line, cell) for cell in top[0].filled)
    header = _header_index(top, options)
    if header is None:
        column = choose_column(path, [], top[1:] or top, options.column, _where(top[0]))
        header = _doubtful_header(path, top, column, options)
    else:
        names, body = top[header], top[header + 1 :]
        column = choose_column(path, names.cells, body, options.column, _where(names))
    if header is None:
        return _column_entries(path, chain(top, rows), column, None)
    _report_titles(path, top[:header])
    if options.header is None and options.column is None:
        _report_header(path, top[header], column)
    return _column_entries(path, chain(top[header + 1 :], rows), column, top[header])


def _where(row: Row) -> str:
    return f" (line {row.line})"


def _is_list_on_one_line(row: Row, options: ListOptions) -> bool:
    cells = row.filled
    if options.header is None and is_lone_header(cells):
        return False
    mostly_words = 2 * sum(map(is_wordlike, cells)) > len(cells)
    return len(cells) > 1 and (mostly_words or all(map(str.isdigit, cells)))


def _header_index(rows: Sequence[Row], options: ListOptions) -> int | None:
    if options.header is False:
        return None
    plain = find_header(rows)
    if plain is not None or options.column is None or options.column.isdigit():
        return plain
    first = _first_full_row(rows)
    return first if normalise(options.column) in map(normalise, rows[first].cells) else None


def _doubtful_header(
    path: Path, rows: Sequence[Row], column: int, options: ListOptions
) -> int | None:
    """The index of a header that only the user can tell from a word."""
    if options.header is False:
        return None
    words = [(i, cell) for i, row in enumerate(rows) if is_word(cell := row.cell(column))]
    if not words or not may_be_heading(words[0][1], [word for _, word in words[1:]]):
        return _demanded_header(path, rows, column) if options.header else None
    index, cell = words[0]
    length = len(normalise(cell, options.fold_accents))
    if options.header or not MIN_LENGTH <= length <= MAX_LENGTH:
        return index
    if options.lengths and length not in options.lengths:
        return None  # left out either way
    raise refusal(
        path,
        f"is {quote(cell)} on line {rows[index].line} a header or a word? "
        "Say which with --header or --no-header.",
    )


def _demanded_header(path: Path, rows: Sequence[Row], column: int) -> int:
    """`--header` applies to all of a game's lists, and may have been meant for another."""
    index = _first_full_row(rows)
    if is_word(cell := rows[index].cell(column)):
        subject = f"{quote(cell)} on line {rows[index].line}"
        warn(path, f"skipped {subject} because of --header, though it looks like a word.")
    return index


def _first_full_row(rows: Sequence[Row]) -> int:
    usual = mode(len(row.filled) for row in reversed(rows))
    return next(index for index, row in enumerate(rows) if len(row.filled) >= usual)


def _report_titles(path: Path, titles: Sequence[Row]) -> None:
    skipped = Tally("skipped above the header")
    for title in titles:
        skipped.add(title.line, " ".join(title.filled))
    skipped.report(path)


def _report_header(path: Path, header: Row, column: int) -> None:
    """Only a usual name, in a table of several columns, goes without saying."""
    name = header.cell(column)
    if name and not (is_word_heading(name) and len(header.cells) > 1):
        subject = f"{quote(name)} on line {header.line}"
        warn(path, f"skipped {subject} as a header; --no-header keeps it.")


def _column_entries(
    path: Path, rows: Iterator[Row], column: int, header: Row | None, unit: str = "line"
) -> Iterator[Entry]:
    skipped = Tally("skipped rows without a word", unit)
    # Tables joined end to end repeat their header.
    repeated = header.cells if header and len(header.filled) > 1 else None
    previous = ""
    for row in rows:
        cell = row.cell(column)
        if cell and row.cells != repeated and not _is_sum(row, cell, previous):
            yield row.line, cell
            previous = cell
        else:
            skipped.add(row.line, " ".join(row.filled))
    skipped.report(path)


def _is_sum(row: Row, cell: str, previous: str) -> bool:
    """Total is a word too: only capitals that the word above lacks mark a spreadsheet's sum."""
    return (
        cell in ("Total", "Totals", "TOTAL", "Sum")
        and (previous.islower() or (previous.isupper() and cell.istitle()))
        and any(map(is_number, row.cells))
    )
