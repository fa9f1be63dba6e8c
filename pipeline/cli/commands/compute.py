"""The commands that run jobs."""

from typing import Annotated, Any

from typer import Argument, Option

from wordlab.cli.options import After, GameOptions, Json, Opener, Openers, RunOptions, Tree
from wordlab.model.errors import InputError

STRATEGY = ("-s", "--strategy")


def _run(kind: str, game: GameOptions, where: RunOptions, as_json: bool, **keys: Any) -> None:
    from wordlab.cli.steps import run_command

    run_command(kind, game.keys() | keys, where, as_json)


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
    _run("matrix", game, where, as_json)


def rank(
    game: GameOptions,
    where: RunOptions,
    by: Annotated[
        str,
        Option(
            metavar="COLUMN",
            help="expected_remaining, entropy, largest_bucket, buckets or tile_score.",
        ),
    ] = "expected_remaining",
    top: Annotated[
        int | None, Option(metavar="K", min=1, help="How many to show; 10, or all those named.")
    ] = None,
    strategy: Annotated[
        str | None, Option(*STRATEGY, metavar="SPEC", help="Also play this from each opener shown.")
    ] = None,
    opener: Opener = None,
    openers: Openers = None,
    as_json: Json = False,
) -> None:
    """Rank the openers by how well one guess splits the answers.

    Example: wordlab rank --by entropy --top 5 -s entropy
    """
    keys = {"by": by, "top": top, "strategies": strategy, "opener": opener, "openers": openers}
    _run("rank", game, where, as_json, **keys)


def evaluate(
    game: GameOptions,
    where: RunOptions,
    strategies: Annotated[
        list[str],
        Option(*STRATEGY, metavar="SPEC", help="name:key=value,… or file.py:name. Repeatable."),
    ],
    sweep: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUES", help="Play every value, as in green=0-5. Repeatable."),
    ] = None,
    seed: Annotated[int, Option(metavar="N", min=0, help="For the random strategies.")] = 0,
    repeats: Annotated[
        int, Option(metavar="N", min=1, help="Games for each answer, of a random strategy.")
    ] = 1,
    show: Annotated[
        list[str] | None,
        Option(metavar="ANSWER", help="Show this game, not the worst. Repeatable."),
    ] = None,
    tree: Tree = None,
    as_json: Json = False,
) -> None:
    """Play strategies against every answer.

    Example: wordlab evaluate -s entropy -s minimax:opener=salet --mode hard
    """
    axes = dict(axis.partition("=")[::2] for axis in sweep or [])
    if not all(axes.values()) or len(axes) < len(sweep or []):
        raise InputError("Write --sweep KEY=VALUES, once for each key, as in --sweep green=0-5.")
    keys = {"strategies": strategies, "seed": seed, "repeats": repeats, "show": show, "tree": tree}
    _run("evaluate", game, where, as_json, sweep=axes, **keys)


def grid(
    game: GameOptions,
    where: RunOptions,
    narrowing: Annotated[
        str, Option("--filter", metavar="exact|loose", help="How the pool is narrowed.")
    ] = "exact",
    green: Annotated[
        str, Option(metavar="RANGE", help="Greens needed before a letter is repeated.")
    ] = "0-5",
    four: Annotated[str, Option(metavar="RANGE", help="Guesses made before a short word.")] = "0-8",
    as_json: Json = False,
) -> None:
    """Search the two thresholds of Blurdle's autosolver. The game defaults to blurdle.

    Example: wordlab grid --filter loose --green 0-3
    """
    _run("grid", game, where, as_json, filter=narrowing, green=green, four=four)


def solve(
    game: GameOptions,
    where: RunOptions,
    opener: Opener = None,
    openers: Openers = None,
    top: Annotated[
        int | None, Option(metavar="K", min=1, help="Exact totals of the best K candidates.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Exact totals of every candidate.")] = False,
    sample: Annotated[
        int | None, Option(metavar="N", min=1, help="Exact totals of N candidates drawn at random.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="For --sample.")] = 0,
    bound: Annotated[
        int | None, Option(metavar="N", min=1, help="Look only for totals below N.")
    ] = None,
    after: After = None,
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", min=0, help="Stop with the best tree so far.")
    ] = None,
    tree: Tree = None,
    as_json: Json = False,
) -> None:
    """Prove the least total of guesses, and find the tree that reaches it.

    Example: wordlab solve --opener salet --mode hard --tree salet.txt
    """
    candidates = {"opener": opener, "openers": openers, "sample": sample, "seed": seed}
    question = {"top": top, "all": every, "bound": bound, "after": after}
    _run("solve", game, where, as_json, time_limit=time_limit, tree=tree, **candidates, **question)
