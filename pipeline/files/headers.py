"""Telling a header or a title from the words below it."""

import re
from collections.abc import Sequence
from statistics import mode

from wordlab.files.cells import Row, is_number, is_wordlike
from wordlab.files.limits import MAX_LENGTH, MIN_LENGTH
from wordlab.files.spelling import normalise

# How far down a title may push the header.
TOP_ROWS = 12

_WORD_HEADING = re.compile(
    r"(?:word|answer|guess|solution|opener|term|lemma|name|text|value|equation|column|mot|palabra"
    r"|palavra)(?:e?s)?(?:[ _]?(?:list|\d+))?|entry|wort|wörter|parol[ae]|woord(?:en)?|слов[оа]"
)
_OTHER_HEADING = re.compile(
    r"#|(?:id|index|rank|count|freq|frequency|score|length|date|day|note|comment|definition"
    r"|meaning|description|hint|clue|type|pos|category|source|language)s?"
)
_MISSING = frozenset(
    ["", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n", "unknown"]
)


def find_header(rows: Sequence[Row]) -> int | None:
    """The index of the row that is plainly a header: the last such above the first row of data."""
    header = None
    for index, row in enumerate(rows[:TOP_ROWS]):
        below = rows[index + 1 :]
        if _names_columns(row, below):
            header = index
        elif below and _is_data(row, below):
            break
    return header


def is_plain_heading(cell: str, below: Sequence[str]) -> bool:
    """Whether `cell` is a name such as "word", and unlike anything below it in length."""
    lengths = _lengths(below)
    return _is_word_heading(cell) and bool(lengths) and _length(cell) not in lengths


def may_be_heading(cell: str, below: Sequence[str]) -> bool:
    """Whether `cell` is a name such as "word", or the only one of its length or letter case."""
    if _is_word_heading(cell):
        return True
    if len(below) < 3:
        return False
    lengths = _lengths(below)
    odd_length = len(lengths) == 1 and _length(cell) not in lengths
    odd_case = not cell.islower() and all(map(str.islower, below))
    return odd_length or odd_case or (not cell.isupper() and all(map(str.isupper, below)))


def is_missing(cell: str) -> bool:
    """Whether `cell` stands for no value. Among words it may still be one: "null"."""
    return cell.lower() in _MISSING


def has_only_headings(row: Row) -> bool:
    names = [normalise(cell) for cell in row.filled]
    return all(_WORD_HEADING.fullmatch(name) or _OTHER_HEADING.fullmatch(name) for name in names)


def _names_columns(row: Row, below: Sequence[Row]) -> bool:
    headings = sum(_is_word_heading(cell) or _is_other_heading(cell) for cell in row.cells)
    return headings > 1 or any(
        _names_column(cell, [other.cell(column) for other in below])
        for column, cell in enumerate(row.cells[:100])
        if cell
    )


def _names_column(cell: str, below: Sequence[str]) -> bool:
    if is_plain_heading(cell, below):
        return True
    if is_missing(cell) or is_number(cell):
        return False
    values = [value for value in below if not is_missing(value)]
    return bool(values) and all(map(is_number, values))


def _is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` is as full as most rows, with a word like those below it."""
    return len(row.filled) >= mode(len(other.filled) for other in below) and any(
        is_wordlike(cell)
        and MIN_LENGTH <= _length(cell) <= MAX_LENGTH
        and _length(cell) in _lengths([other.cell(column) for other in below])
        for column, cell in enumerate(row.cells[:100])
    )


def _is_word_heading(cell: str) -> bool:
    return _WORD_HEADING.fullmatch(normalise(cell)) is not None


def _is_other_heading(cell: str) -> bool:
    return _OTHER_HEADING.fullmatch(normalise(cell)) is not None


def _length(cell: str) -> int:
    return len(normalise(cell))


def _lengths(cells: Sequence[str]) -> set[int]:
    return {_length(cell) for cell in cells if cell}
