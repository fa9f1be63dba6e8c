"""What the first release could do, beside it. The two take turns, so that drift hits both."""

import argparse
import statistics
import tempfile

from timing import both_builds, process, show, show_ratio

WITHIN = 0.95
LONG, SHORT_RUNS = (["run"], ["solve"]), 3  # the rest are noisier, and get so many times the turns
COMMANDS = [
    "--help",
    "matrix",
    "rank",
    "evaluate -s exclude -s position-frequency",
    "evaluate -s entropy",
    "grid",
    "solve --opener salet",
    "solve --opener salet --opener raise --opener roate --opener soare --workers 1",
    "solve --opener salet --mode hard",
    "assist --after salet:BYBBY --json",
    "run",
    "solve",
]


def run(options: argparse.Namespace) -> None:
    if not options.release:
        show("beside the release", "SKIPPED: no --release given")
        return
    builds = both_builds(options.release, ["run"], ["assist", "--after", "salet:BYBBY", "--json"])
    with tempfile.TemporaryDirectory() as out:
        process([options.release, "rank", "--out", out])
        query = ["query", "select guess from openers order by entropy desc limit 1", "--out", out]
        for arguments in [*map(str.split, COMMANDS), query]:
            compare(
                builds, arguments, options.runs if arguments in LONG else SHORT_RUNS * options.runs
            )


def compare(builds: list[list[object]], arguments: list[str], turns: int) -> None:
    times: list[list[float]] = [[], []]
    for turn in range(turns):
        for build in (0, 1) if turn % 2 else (1, 0):  # the second finds the machine warmer
            times[build].append(process([*builds[build], *arguments]).seconds)
    show_ratio(" ".join(arguments)[:56], *map(statistics.median, times), WITHIN)
