"""The two output streams. Whatever passes through here is text: never markup or escape codes."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


def make_console(stderr: bool = False) -> Console:
    # Bound to the real stream: `print` in a user's strategy is sent to standard error meanwhile.
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else 1000  # a file or a pipe has no width to squeeze into
    return Console(file=stream, width=width, markup=False, emoji=False, highlight=False)


out, err = make_console(), make_console(stderr=True)


def text(value: object, style: str = "") -> Text:
    """Any value as one safe line, with control characters spelled out."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif isinstance(value, int | float):
        value = f"{value:,}" if isinstance(value, int) else f"{value:,.4f}"
    plain = "" if value is None else str(value)
    return Text("".join(c if _is_harmless(c) else repr(c)[1:-1] for c in plain), style)


def _is_harmless(character: str) -> bool:
    return character.isprintable() or unicodedata.category(character) == "Zs"  # any space


def say(message: object, style: str = "") -> None:
    out.print(text(message, style), soft_wrap=True)


def tell(message: object, style: str = "dim") -> None:
    """A remark on standard error."""
    err.print(text(message, style), soft_wrap=True)


def table(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> Table:
    """Numbers align to the right. Long text folds, and is never cut."""
    listed = list(rows)
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in columns:
        numeric = any(type(row.get(name)) in (int, float) for row in listed)
        made.add_column(text(name), justify="right" if numeric else "left", overflow="fold")
    for row in listed:
        made.add_row(*(text(row.get(name)) for name in columns))
    return made


def emit_json(value: Mapping[str, object]) -> None:
    print(json.dumps(value, default=str), file=out.file, flush=True)


def announce_page(path: object, as_json: bool) -> None:
    if as_json:
        emit_json({"path": str(path)})
    else:
        tell(f"Wrote {path}. Open it in a browser.", "")
