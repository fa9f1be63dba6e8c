"""Decision trees as text: for each answer, a line with the guesses that end in it."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from statistics import mode

from wordlab.files.cells import Row, declared_separator, has_spaced_words, split_lines
from wordlab.files.messages import Tally, refusal
from wordlab.files.output import write_file
from wordlab.files.spelling import normalise
from wordlab.files.text import read_text

_NUMBERED_HEADINGS = re.compile(r"(?:[^\W\d]+ ?1)(?: [^\W\d]+ ?\d+)+(?: [^\W\d]+)?")


def read_tree(path: Path, fold_accents: bool = False) -> list[tuple[int, tuple[str, ...]]]:
    """The line number and the guesses of each game. Whether they are legal is not checked."""
    _, text = declared_separator(read_text(path))
    rows = list(split_lines(text))
    if not rows:
        raise refusal(path, "there are no games: the tree is empty.")
    return [
        (row.line, tuple(normalise(guess, fold_accents) for guess in row.cells))
        for row in _without_preamble(path, rows, text.split("\n"))
    ]


def write_tree(path: Path, paths: Iterable[Sequence[str]]) -> None:
    write_file(path, "".join(",".join(guesses) + "\n" for guesses in paths).encode())


def _without_preamble(path: Path, rows: list[Row], lines: Sequence[str]) -> list[Row]:
    """Drop a title or a header. Any other line stays, so that a wrong game is still found wrong."""
    opener = mode(normalise(row.cells[0]) for row in reversed(rows))
    spaces_separate = has_spaced_words(lines[rows[-1].line - 1])
    skipped = Tally("skipped as a title or header")
    for row in takewhile(lambda row: normalise(row.cells[0]) != opener, rows):
        line = lines[row.line - 1]
        is_title = has_spaced_words(line) and not spaces_separate
        if not is_title and not _NUMBERED_HEADINGS.fullmatch(" ".join(row.cells)):
            break
        skipped.add(row.line, line)
    skipped.report(path)
    return rows[skipped.count :]
