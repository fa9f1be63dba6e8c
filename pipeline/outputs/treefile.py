"""A decision tree as text: for each answer, a line with the guesses that end in it."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from wordlab.outputs.file import write_file
from wordlab.outputs.spreadsheet import as_text


def write_tree(path: Path, paths: Iterable[Sequence[str]]) -> None:
    """Plain text marks a word as text only where the reader would take a mark off it."""
    is_table = path.suffix.lower() in (".csv", ".tsv", ".tab")
    rows = ([as_text(w) if is_table or w[0] == "'" else w for w in words] for words in paths)
    write_file(path, "".join(",".join(row) + "\n" for row in rows).encode())
