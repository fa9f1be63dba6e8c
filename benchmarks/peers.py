"""The same work, here and in other solvers. Every total is checked against the peer's."""

import argparse
import re
import tempfile
from pathlib import Path

import numpy as np

import wordlab
from wordlab.engine.search import Solver
from wordlab.engine.workspace import Workspace
from wordlab.jobs.solve.memory import DEFAULT_TABLE
from wordlab.kernels.search.state import IMPOSSIBLE

from timing import ANSWERS, GUESSES, WORDLAB, median, one_core, process, seconds, show_ratio

SAMPLE_BOUND = 7921
LESS_START_UP = "  as a whole process, less its start-up"


def run(options: argparse.Namespace) -> None:
    runs, slow_runs, selby = options.runs, options.slow_runs or options.runs, options.selby
    with one_core():
        search(["salet"], bound=1)  # loads the kernels
        four = [(opener, "normal", 6) for opener in ("salet", "raise", "roate", "soare")]
        ours, theirs = exact_totals(four, selby, runs)
        show_ratio("four exact totals, one core", ours, theirs, 15)
        show_ratio(
            LESS_START_UP, less_start_up([case[0] for case in four], "--all", runs), theirs, 15
        )
        hard = [("salet", "hard", 6), ("palet", "hard", 5)]
        show_ratio("hard mode: salet, and palet in five", *exact_totals(hard, selby, runs), 5)
        ours, their_sample = sample_proof(selby, runs, slow_runs)
        show_ratio("the sample proof, one core", ours, their_sample, 250)
        ours = less_start_up(sample(), f"--bound={SAMPLE_BOUND}", runs)
        show_ratio(LESS_START_UP, ours, their_sample, 250)
        show_ratio("replies and entropy ranking, one core", *ranking(options.simd, runs), 1.5)
    whole = median(lambda: process([*WORDLAB, "solve", "--workers", 2]).seconds, runs)
    show_ratio("the whole proof on two cores, beside that sample", whole, their_sample, 5)
    ours = median(lambda: process([*WORDLAB, "evaluate", "-s", "entropy"]).seconds, runs)
    doddle = [options.doddle, "benchmark", "--solver=entropy"]
    theirs = options.doddle and median(lambda: process(doddle).seconds, slow_runs)
    show_ratio("evaluate -s entropy, whole process", ours, theirs, 100)


def search(
    openers: list[str], mode: str = "normal", limit: int = 6, bound: int = IMPOSSIBLE
) -> tuple[float, int]:
    """Seconds and the least total, from a cold table. Only the reply matrix is made beforehand."""
    workspace = Workspace(wordlab.load_game(mode=mode, max_guesses=limit))
    solver, start, totals = Solver(workspace, DEFAULT_TABLE, limit), workspace.start, []

    def settle() -> None:
        searcher = solver.enter(start)
        for opener in workspace.guess_numbers(openers).tolist():
            totals.append(searcher.finish_opener(searcher.bound_opener(opener, bound), bound))

    return seconds(settle), min(totals)


def sample() -> list[str]:
    return list(wordlab.load_game().guesses[::100])


def less_start_up(openers: list[str], asked: str, runs: int) -> float:
    """The command, less the same one with a bound that leaves nothing to search."""
    command = [*WORDLAB, "solve", "--workers=1", *(f"--opener={word}" for word in openers)]

    def difference() -> float:
        return process([*command, asked]).seconds - process([*command, "--bound=1"]).seconds

    return median(difference, 3 * runs)


def selby_search(program: Path, *arguments: object) -> tuple[float, int]:
    """The search time that it reports, which leaves out its start-up, and its total."""
    printed = process([program, "-a", GUESSES, "-h", ANSWERS, *arguments]).output
    total = re.search(r"Best first guess score\D+(\d+)", printed)
    return float(re.findall(r"Time taken = ([\d.]+)", printed)[-1]), int(total[1])


def exact_totals(
    cases: list[tuple[str, str, int]], selby: Path | None, runs: int
) -> tuple[float, float | None]:
    totals = {}

    def timed(case: tuple[str, str, int], result: tuple[float, int]) -> float:
        assert totals.setdefault(case, result[1]) == result[1], case
        return result[0]

    def theirs(opener: str, mode: str, limit: int) -> tuple[float, int]:
        return selby_search(selby, *["-H"] * (mode == "hard"), f"-g{limit}", "-w", opener)

    ours = median(lambda: sum(timed(case, search([case[0]], *case[1:])) for case in cases), runs)
    return ours, selby and median(lambda: sum(timed(case, theirs(*case)) for case in cases), runs)


def sample_proof(selby: Path | None, runs: int, slow_runs: int) -> tuple[float, float | None]:
    """No opener among every hundredth word has a total below the bound."""
    openers = sample()

    def timed(result: tuple[float, int]) -> float:
        assert result[1] >= SAMPLE_BOUND
        return result[0]

    ours = median(lambda: timed(search(openers, bound=SAMPLE_BOUND)), runs)
    with tempfile.NamedTemporaryFile("w") as file:
        print(*openers, sep="\n", file=file, flush=True)
        arguments = "-s", f"-b{SAMPLE_BOUND}", "-t", file.name
        return ours, selby and median(lambda: timed(selby_search(selby, *arguments)), slow_runs)


def ranking(simd: Path | None, runs: int) -> tuple[float, float | None]:
    workspace = Workspace(wordlab.load_game())
    guesses, answers = np.arange(len(workspace.spellings)), np.arange(len(workspace.columns))

    def ours() -> np.ndarray:
        return np.argsort(-workspace.measure(guesses, answers)["entropy"])

    def theirs() -> float:
        """It times several variants; this is the quickest."""
        printed = process([simd, ANSWERS, GUESSES]).output
        times = re.findall(r"find best word: ([\d.]+)(m?)s", printed)
        return min(float(time) / (1000 if milli else 1) for time, milli in times)

    assert workspace.game.guesses[ours()[0]] == "soare"
    return median(lambda: seconds(ours), runs), simd and median(theirs, runs)
