"""The commands that run jobs."""

from typing import Annotated

from typer import Argument

from wordlab.cli.options import Json
from wordlab.inputs.declaring import Options
from wordlab.inputs.options import GameOptions
from wordlab.inputs.requests import (
    Caption,
    EvaluateCaption,
    EvaluateOptions,
    GridCaption,
    GridOptions,
    MatrixOptions,
    RankOptions,
    RunOptions,
    SolveOptions,
)


def _run(
    kind: str, game: GameOptions, options: Options, shown: Caption, where: RunOptions, as_json: bool
) -> None:
    from wordlab.cli.steps import run_command
    from wordlab.study import prepare

    run_command(prepare(kind, game, options, shown), where, as_json)


def run(
    where: RunOptions,
    study: Annotated[str, Argument(help="A shipped study's name, or a TOML file.")] = "articles",
    as_json: Json = False,
) -> None:
    """Run every job of a study; by default, that of the three articles.

    Example: wordlab run proof --workers 8
    """
    from wordlab.cli.steps import run_study

    run_study(study, where, as_json)


def matrix(game: GameOptions, where: RunOptions, as_json: Json = False) -> None:
    """Store the reply of every guess to every answer.

    Example: wordlab matrix --game nyt
    """
    _run("matrix", game, MatrixOptions(), Caption(), where, as_json)


def rank(options: RankOptions, game: GameOptions, where: RunOptions, as_json: Json = False) -> None:
    """Rank the openers by how well one guess splits the answers.

    Example: wordlab rank --by entropy --top 5 -s entropy
    """
    _run("rank", game, options, Caption(), where, as_json)


def evaluate(
    options: EvaluateOptions,
    shown: EvaluateCaption,
    game: GameOptions,
    where: RunOptions,
    as_json: Json = False,
) -> None:
    """Play strategies against every answer.

    Example: wordlab evaluate -s entropy -s minimax:opener=salet --mode hard
    """
    _run("evaluate", game, options, shown, where, as_json)


def grid(options: GridOptions, game: GameOptions, where: RunOptions, as_json: Json = False) -> None:
    """Search the two thresholds of Blurdle's autosolver. The game defaults to blurdle.

    Example: wordlab grid --filter loose --green 0-3
    """
    _run("grid", game, options, GridCaption(), where, as_json)


def solve(
    options: SolveOptions, game: GameOptions, where: RunOptions, as_json: Json = False
) -> None:
    """Prove the least total of guesses, and find the tree that reaches it.

    Example: wordlab solve --opener salet --mode hard --tree salet.txt
    """
    _run("solve", game, options, Caption(), where, as_json)
