"""The command that checks a tree."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument

from wordlab.cli.command import FAILED
from wordlab.cli.options import Json
from wordlab.inputs.options import GameOptions
from wordlab.inputs.requests import CheckOptions


def check(
    game: GameOptions,
    tree: Annotated[str, Argument(help="A line for each answer, as in salet,brond,aback.")],
    options: CheckOptions,
    as_json: Json = False,
) -> None:
    """Replay a decision tree, ours or another solver's, against the rules.

    Example: wordlab check salet.txt --mode hard
    """
    from wordlab.cli.console import emit_json, say
    from wordlab.inputs.games import load_game
    from wordlab.inputs.treefile import check_tree

    verdict = check_tree(load_game(**vars(game)), tree, **vars(options))
    if as_json:
        emit_json(asdict(verdict))
    elif verdict.valid:
        lost = f", lost {verdict.lost:,}" if verdict.lost else ""
        say(f"Valid: total {verdict.total:,}, worst {verdict.worst}{lost}.", "bold")
    else:
        say(f"Not valid. {verdict.problem}", "red")
    if not verdict.valid:
        raise typer.Exit(FAILED)
