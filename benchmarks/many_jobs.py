"""A query and the report on a folder of 2,000 jobs, beside another build if one is given."""

import argparse
import tempfile

import wordlab

from timing import WORDLAB, median, process, show_ratio

JOBS = 2000
COMMANDS = {
    "a query of summary": ["query", "SELECT strategy, mean FROM summary ORDER BY mean LIMIT 9"],
    "a query of games": ["query", "SELECT avg(n_guesses) FROM games"],
    "the report": ["report", "--output", "report.html"],
}


def fill(out: str) -> None:
    """A sweep over openers, which is how a folder comes to hold so many."""
    wordle = wordlab.load_game()
    game = wordlab.load_game(answers=wordle.answers[::20], guesses=wordle.answers)
    wordlab.Lab(out).evaluate(game, "letter-frequency", sweep={"opener": game.guesses[:JOBS]})


def run(options: argparse.Namespace) -> None:
    """`options.release` is the `wordlab` of the build to compare with."""
    release = getattr(options, "release", None)
    with tempfile.TemporaryDirectory() as out:
        fill(out)

        def seconds(*command: object) -> float:
            return median(lambda: process([*command, "--out", out]).seconds, options.runs)

        for what, arguments in COMMANDS.items():
            theirs = release and seconds(release, *arguments)
            show_ratio(f"{what}, with {JOBS:,} jobs", seconds(*WORDLAB, *arguments), theirs, 3)
