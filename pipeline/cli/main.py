"""The list of commands."""

import gc
import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import wordlab
from wordlab.cli.command import Command, command
from wordlab.cli.commands.check import check
from wordlab.cli.commands.compute import evaluate, grid, matrix, rank, run, solve
from wordlab.cli.commands.play import assist, play, review
from wordlab.cli.commands.results import jobs, query, report

COLLECT_EVERY = 100_000  # new objects
COMMANDS: dict[str, list[Command]] = {
    "Compute": [run, matrix, rank, evaluate, grid, solve],
    "Look at results": [query, report, check, jobs],
    "Play": [assist, review, play],
}


def _plain_switches(parameters: Any) -> Any:
    for switch in (one for one in parameters if getattr(one, "is_flag", False)):
        switch.metavar = " "  # Typer would show <bool>, as if it took a value
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> Any:
        return _plain_switches(super().get_params(ctx))


class _Commands(TyperGroup):
    def get_params(self, ctx: Any) -> Any:
        return _plain_switches(super().get_params(ctx))


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for panel, functions in COMMANDS.items():
    for function in functions:
        app.command(cls=_Command, rich_help_panel=panel)(command(function))


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wordlab {wordlab.__version__}")
        raise typer.Exit


@app.callback()
def about(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, help="Print the version."),
    ] = False,
) -> None:
    """Study Wordle-like games, from simple strategies to provably optimal play.

    Example: wordlab run
    """


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a word may not fit the locale
    # Importing and compiling make millions of objects that stay. At its usual pace, and again at
    # exit, the collector would spend a second or more looking through them.
    gc.set_threshold(COLLECT_EVERY)
    try:
        app(prog_name="wordlab")
    finally:
        gc.freeze()
