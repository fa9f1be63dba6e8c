"""A decision tree as text: for each answer, a line with the guesses that end in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wordlab.inputs.declaring import Options
from wordlab.inputs.requests import TreeOutputs
from wordlab.outputs.file import check_writable, write_file


def check_outputs(options: Options) -> None:
    """Refuse a file that cannot be written, before the work."""
    if isinstance(options, TreeOutputs) and options.tree:
        check_writable(Path(options.tree))


def write_tree(path: Path, paths: Iterable[Sequence[str]]) -> None:
    write_file(path, "".join(",".join(guesses) + "\n" for guesses in paths).encode())
