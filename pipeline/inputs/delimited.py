"""CSV and TSV, with whichever separator they turn out to have."""

import csv
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from wordlab.inputs.cells import SAMPLE_ROWS, Entry, Row, declared_separator, is_wordlike
from wordlab.inputs.messages import refusal
from wordlab.inputs.options import ListOptions
from wordlab.inputs.table import table_entries
from wordlab.inputs.text import read_text
from wordlab.model.spelling import unquote

# A tie goes to the earlier one: beside another separator, a comma is usually a decimal comma.
_SEPARATORS = "\t;|,"
_COMMENT_LINE = re.compile(
    r"""[^\S\t]*
    (?: \#(?! [,;|\t]+\w | N/A | [A-Z]+[!?] )  # but not a column named #, or a spreadsheet's error
      | "\#[^"]*" [,;\t]* $                    # as a spreadsheet saves one that has a comma
      | ```                                    # a Markdown code fence
    )""",
    re.VERBOSE,
)
_TRAILING_COMMENT = re.compile(r"(?:^|\s)#\s.*")
# Parsed after the last line. It comes out as a row of its own unless a quote is still open.
_END = "\ufffe"


def delimited_entries(path: Path, options: ListOptions) -> Iterator[Entry]:
    separator, text = declared_separator(read_text(path))
    lines = ["" if _COMMENT_LINE.match(line) else line for line in text.split("\n")]
    separator = separator or _find_separator(lines[:SAMPLE_ROWS])
    return table_entries(path, _rows(path, lines, separator), options)


def _find_separator(lines: list[str]) -> str:
    best = max(_SEPARATORS, key=lambda separator: _fit(lines, separator))
    rows_split_by_spaces, _ = _fit([line.strip() for line in lines], " ")
    if 2 * rows_split_by_spaces > sum(map(bool, lines)) > 2 * _fit(lines, best)[1]:
        return " "
    return best


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How many lines a separator cuts a word from, and how many it cuts at all."""
    rows = [line.split(separator) for line in lines if separator in line]
    return sum(any(is_wordlike(unquote(cell)) for cell in row) for row in rows), len(rows)


def _rows(path: Path, lines: list[str], separator: str) -> Iterator[Row]:
    ended_lines = (line + "\n" for line in chain(lines, [_END]))
    reader = csv.reader(ended_lines, delimiter=separator, skipinitialspace=True)
    line = start = 1
    try:
        for cells in reader:
            if cells == [_END] and line > len(lines):
                return
            row = Row(line, [_clean(cell) for cell in cells])
            if any(row.cells):
                yield row
            start, line = line, reader.line_num + 1
    except csv.Error:
        raise refusal(path, f"line {line} has an overlong cell, or an unclosed quote.") from None
    raise refusal(path, f"line {start} opens a quote that is never closed.")


def _clean(cell: str) -> str:
    return unquote(_TRAILING_COMMENT.sub("", cell) if "#" in cell else cell)
