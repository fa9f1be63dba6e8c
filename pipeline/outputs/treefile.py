"""A decision tree as text: for each answer, a line with the guesses that end in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wordlab.inputs.requests import TreeOutputs
from wordlab.outputs.file import check_writable, write_file


def check_outputs(options: TreeOutputs) -> bool:
    """Whether any file is asked for. One that cannot be written is refused before the work."""
    if options.tree:
        check_writable(Path(options.tree))
    return bool(options.tree)


def write_tree(path: Path, paths: Iterable[Sequence[str]]) -> None:
    write_file(path, "".join(",".join(guesses) + "\n" for guesses in paths).encode())
