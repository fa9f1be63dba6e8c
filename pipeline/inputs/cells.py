"""The pieces that every format is cut into, and what a piece seems to be."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordlab.model.limits import MIN_LENGTH
from wordlab.model.spelling import SEPARATORS, is_word, unquote

# A file's layout is judged from this many rows, so that the rest can stream past.
SAMPLE_ROWS = 1000

# A line or row number, and what may be a word. A plain tuple, since there may be millions.
Entry = tuple[int, str]

_SEPARATOR = re.compile(rf"[\s\[\]{SEPARATORS}]+")
# A Markdown code fence counts as a comment.
_COMMENT = re.compile(rf'(?:^|(?<=[\s"\ufeff{SEPARATORS}]))#.*|^```.*')
_SPACED_WORDS = re.compile(r"\w[^\S\t]+\w")
# Numbers, dates, times, percentages and the "1." of a numbered list, but no equation.
_NUMBER = re.compile(r"[-+−(#$€£]?\.?\d[-\d\s.,'’/:]*(?:e[-+]?\d+|t[-+\d:.]+z?)?[%)€]?", re.I)
_SPREADSHEET_SEPARATOR = re.compile(r'"?sep=([^"\n])"?[,;\t]*\n', re.I)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Table(NamedTuple):
    """What every format is read into. Without `names`, a header may be among the rows."""

    rows: Iterator[Row]
    names: Sequence[str] | None = None
    unit: str = "line"


def as_cell(value: object) -> str:
    """A value of a typed format, as a CSV file would hold it. Digits can be words."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    return unquote(str(value)) if type(value) in (str, int) else ""


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_wordlike(cell: str) -> bool:
    """Whether a cell speaks for its column holding words. Digits alone do not."""
    return len(cell) >= MIN_LENGTH and is_word(cell) and not is_number(cell)


def has_spaced_words(line: str) -> bool:
    return _SPACED_WORDS.search(_COMMENT.sub("", line)) is not None


def split_line(line: str) -> list[str]:
    """The words of a line of plain text, whatever separates or quotes them."""
    pieces = _SEPARATOR.split(_COMMENT.sub("", line))
    return [word for piece in pieces if (word := unquote(piece))]


def split_lines(text: str) -> Iterator[Row]:
    """The lines of plain text that hold anything."""
    for number, line in enumerate(text.split("\n"), 1):
        if words := split_line(line):
            yield Row(number, words)


def declared_separator(text: str) -> tuple[str | None, str]:
    """The separator that a first line such as `sep=;` names, and `text` with that line blank."""
    if declared := _SPREADSHEET_SEPARATOR.match(text):
        return declared[1], text[declared.end() - 1 :]
    return None, text
