"""Decision trees as text: for each answer, a line with the guesses that end in it."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from statistics import mode

from wordlab.inputs.cells import Row, declared_separator, has_spaced_words, split_lines
from wordlab.inputs.messages import Tally, refusal
from wordlab.inputs.text import read_text
from wordlab.inputs.turns import position_after
from wordlab.model.checker import Verdict, replay
from wordlab.model.game import Game
from wordlab.model.spelling import normalise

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


def check_tree(game: Game, path: str | Path, after: Sequence[str] = ()) -> Verdict:
    """Whether the file wins every answer, with one legal guess a position, within the limit."""
    position = position_after(game, after)
    return replay(position, read_tree(Path(path), game.fold_accents), position.guesses_left)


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
