"""A decision tree as text: for each answer, a line with the guesses that end in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wordlab.outputs.file import write_file


def write_tree(path: Path, paths: Iterable[Sequence[str]]) -> None:
    write_file(path, "".join(",".join(guesses) + "\n" for guesses in paths).encode())
