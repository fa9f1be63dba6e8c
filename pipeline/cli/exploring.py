"""The commands that explore stored results."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wordlab.cli.command import Command
from wordlab.cli.options import Json, Out

if TYPE_CHECKING:
    from wordlab.store.results import Results

REPORT = "report.html"


def query(
    sql: Annotated[
        str | None, Argument(help="DuckDB's SQL. Without it, the tables and their columns.")
    ] = None,
    form: Annotated[
        str | None,
        Option(
            "--format",
            metavar="FORMAT",
            help="table, csv, json or parquet; by default, the suffix of --output, or a table.",
        ),
    ] = None,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write the rows here.")] = None,
    out: Out = "results",
    as_json: Json = False,
) -> None:
    """Ask the stored results a question in SQL.

    Example: wordlab query "SELECT game, strategy, mean FROM summary ORDER BY mean"
    """
    from wordlab.cli.querying import choose_format, run_query

    chosen = choose_format(form, as_json, output)
    run_query(_open(out), sql, chosen, output)


def report(
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write the page here instead.")
    ] = None,
    out: Out = "results",
    as_json: Json = False,
) -> None:
    """Draw the stored results as report.html in the results folder: one page that works offline.

    Example: wordlab report --out results
    """
    from wordlab.cli.console import emit_json, say
    from wordlab.files.output import write_file
    from wordlab.report.page import render

    results = _open(out)
    page = render(results).encode()
    if output:
        write_file(output, page)
    else:
        results.folder.write(REPORT, page)
    path = str(output or results.folder.display(REPORT))
    if as_json:
        emit_json({"path": path})
    else:
        say(f"Wrote {path}.")


def _open(out: str) -> "Results":
    """The results, with a word about anything that would make them mislead."""
    from wordlab.cli.console import tell
    from wordlab.store.results import Results

    results = Results(out)
    jobs = results.jobs()  # also refuses rows of a newer format
    if not jobs:
        tell(f"There are no results in {out}. `wordlab run` makes some.")
    elif partial := sum(not job["finished"] for job in jobs):
        tell(f"Unfinished jobs: {partial:,} of {len(jobs):,}. `wordlab jobs` lists them.")
    return results


COMMANDS: list[Command] = [query, report]
