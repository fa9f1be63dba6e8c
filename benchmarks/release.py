"""What the first release could do, beside it. The two take turns, so that drift hits both."""

import argparse
import statistics
import tempfile

from timing import WORDLAB, process, show, show_ratio

WITHIN = 0.95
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
    builds = [WORDLAB, [options.release]]
    for build in builds:  # fills the compilation caches
        process([*build, "run"])
        process([*build, "assist", "--after", "salet:BYBBY", "--json"])
    with tempfile.TemporaryDirectory() as out:
        process([options.release, "rank", "--out", out])
        query = ["query", "select guess from openers order by entropy desc limit 1", "--out", out]
        for arguments in [*map(str.split, COMMANDS), query]:
            turns = [
                [process([*build, *arguments]).seconds for build in builds]
                for _ in range(options.runs)
            ]
            ours, theirs = map(statistics.median, zip(*turns, strict=True))
            show_ratio(" ".join(arguments)[:56], ours, theirs, WITHIN)
