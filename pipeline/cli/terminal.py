"""Talking with a person: reading their lines, showing tiles, and keeping them waiting."""

import io
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from rich.console import Console
from rich.text import Text

from wordlab.cli.console import err, text
from wordlab.pages.game.keyboard import capital

if TYPE_CHECKING:
    from wordlab.engine.workspace import Workspace

Result = TypeVar("Result")

TILE_STYLES = {"G": "bold white on dark_green", "Y": "bold black on gold3", "B": "white on grey35"}
TILE_MARKS = {"G": "[{}]", "Y": "({})"}
LEGEND = "[A] is in the right place, and (A) belongs elsewhere."


def ask(prompt: str) -> str:
    """The next line, stripped. Raises `EOFError` at the end of input."""
    if sys.stdin is None:
        raise EOFError
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        err.print(text(prompt, "bold"), end="")
    if line := sys.stdin.readline():
        return str(line.strip())
    if sys.stdin.isatty():
        err.print()
    raise EOFError


def patiently(workspace: "Workspace", title: str, work: Callable[[], Result]) -> Result:
    """Work off the main thread, which alone can hear Ctrl-C and cannot while in a kernel."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    try:
        with err.status(text(title, "dim"), spinner="line", refresh_per_second=4):
            thread.start()
            while thread.is_alive():
                thread.join(0.1)  # in steps, since the signal may be delivered to the other thread
    except KeyboardInterrupt:
        workspace.stop[0] = 1
        raise
    return outcome.result()


def has_colour(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def tile(console: Console, symbol: str, colour: str, letters: str = "") -> Text:
    if has_colour(console):
        return text(f" {capital(symbol, letters)} ", TILE_STYLES.get(colour, ""))
    return text(TILE_MARKS.get(colour, " {} ").format(capital(symbol, letters)))


def tile_row(console: Console, guess: str, reply: str, letters: str = "") -> Text:
    return Text().join(tile(console, *pair, letters) for pair in zip(guess, reply, strict=True))


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
