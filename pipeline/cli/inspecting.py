"""The commands that look at a tree or a results folder, and compute nothing."""

from dataclasses import asdict
from typing import Annotated, Any

import typer
from typer import Argument, Option

from wordlab.cli.command import FAILED
from wordlab.cli.options import After, GameOptions, Json, Out


def check(
    game: GameOptions,
    tree: Annotated[str, Argument(help="A line for each answer, as in salet,brond,aback.")],
    after: After = None,
    as_json: Json = False,
) -> None:
    """Replay a decision tree, ours or another solver's, against the rules.

    Example: wordlab check salet.txt --mode hard
    """
    from wordlab.checking import check_tree
    from wordlab.cli.console import emit_json, say

    verdict = check_tree(game.load(), tree, after or ())
    if as_json:
        emit_json(asdict(verdict))
    elif verdict.valid:
        say(f"Valid: total {verdict.total:,}, worst {verdict.worst}.", "bold")
    else:
        say(f"Not valid. {verdict.problem}", "red")
    if not verdict.valid:
        raise typer.Exit(FAILED)


def jobs(
    remove: Annotated[
        str | None, Option(metavar="JOB", help="Delete this job's rows and checkpoints.")
    ] = None,
    out: Out = "results",
    as_json: Json = False,
) -> None:
    """List the finished and partial jobs in a results folder, or remove one.

    Example: wordlab jobs --out results
    """
    from wordlab.cli import console
    from wordlab.store.results import Results

    results = Results(out)
    if remove is not None:
        results.remove(remove)
        console.tell(f"Removed {remove}.")
    listed = results.jobs()
    if as_json:
        console.emit_json({"jobs": listed})
    elif not listed:
        console.say(f"There are no jobs in {out}.")
    elif remove is None:
        table = console.table(map(_described, listed), ["job", "game", "state", "parameters"])
        table.columns[0].no_wrap = True
        console.out.print(table)


def _described(job: dict[str, Any]) -> dict[str, Any]:
    progress = f" {job['done']:,}/{job['total']:,}" if job["total"] else ""
    given = {
        key: value for key, value in (job["parameters"] or {}).items() if value not in (None, "")
    }
    return job | {
        "state": "finished" if job["finished"] else f"partial{progress}",
        "parameters": " ".join(f"{key}={_compact(value)}" for key, value in given.items()),
    }


def _compact(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
