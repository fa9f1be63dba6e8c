"""Weights, openings and goals, as multiples of the plain question in the same run."""

import argparse
import tempfile

import wordlab

from timing import DATA, WORDLAB, median, process, show


def run(options: argparse.Namespace) -> None:
    def whole(*arguments: object, runs: int = options.slow_runs or options.runs) -> float:
        return median(lambda: process([*WORDLAB, "solve", *arguments]).seconds, runs)

    def job(game: wordlab.Game, opener: str) -> float:
        def once() -> float:
            with tempfile.TemporaryDirectory() as out:
                lab = wordlab.Lab(out)
                lab.solve(game, openers=opener)
                return lab.jobs()[0]["seconds"]

        once()  # loads the kernels
        return median(once, options.runs)

    plain = wordlab.load_game()
    opener, proof = job(plain, "salet"), whole(runs=options.runs)
    show("the job of one named opener", f"{opener:8.3f} s")
    show("the proof of 7,920, whole process", f"{proof:8.3f} s")
    show_multiple("a named pair, beside that opener", job(plain, "parse clint"), opener, 1)
    if options.weights:
        weighted = wordlab.load_game(weights=options.weights)
        show_multiple("that opener with weights", job(weighted, "salet"), opener, 3)
        show_multiple("the proof with weights", whole("--weights", options.weights), proof, 10)
    else:
        show("with weights", "SKIPPED: no --weights given")
    show_multiple("--goal worst", whole("--goal", "worst"), proof, 3)
    show_multiple("--goal lost at 3", whole("--goal", "lost", "--max-guesses", 3), proof, 10)
    lists = "--game", "wordle", "--answers", DATA / "nyt-answers.txt"
    show_multiple("the best pair", whole(*lists, "--opening-words", 2), proof, 100)


def show_multiple(what: str, seconds: float, unit: float, most: float) -> None:
    verdict = "met" if seconds / unit <= most else "MISSED"
    show(what, f"{seconds:8.3f} s: {seconds / unit:6.2f} times, {verdict} {most:g}")
