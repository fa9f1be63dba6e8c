"""The two long jobs on 256 SIMULATED cores, against one. `--long` takes the whole table."""

import argparse
import tempfile
import time
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

import wordlab
from wordlab.jobs import runner
from wordlab.jobs.solve.known import unproven
from wordlab.jobs.solve.planning import anytime, batches, session, stage
from wordlab.jobs.solve.work import problem

from cores import Cores
from timing import all_words, show

CORES, THREADS = 256, 4
RECORD = 52_762


def run(options: argparse.Namespace) -> None:
    game = wordlab.load_game("wordle")
    simulate(Cores(game, 1, 1), game, openers="salet")  # loads the kernels
    compare("the table of wordle", game, 1 if options.long else 16, every=True)
    with all_words() as words:
        compare("the whole dictionary", wordlab.load_game(answers=words), 64, bound=RECORD)


def compare(name: str, game: wordlab.Game, share: int, **question: object) -> None:
    """With a `share`, each core and each opener stand for so many, and the job lasts as long."""
    question["sample"], count = len(game.guesses) // share if share > 1 else None, CORES // share
    threads = min(THREADS, count // 4)
    alone, many = Cores(game, 1, 1), Cores(game, count // threads, threads, share)
    if simulate(alone, game, **question) != simulate(many, game, **question):
        raise SystemExit(f"{name}: the totals differ.")
    efficiency, work = alone.now / many.now / count, many.busy / alone.busy
    show(
        f"SIMULATED: 1/{share} of {name}, on {count} cores",
        f"{many.now:8.1f} s against {alone.now:.1f} s: efficiency {efficiency:.0%}",
    )
    show(f"  {many.shards:,} shards", f"{work:8.2f} times the work; the client {many.client:.1f} s")


def simulate(cores: Cores, game: wordlab.Game, **question: object) -> list[int | None]:
    with ExitStack() as stack:
        stack.enter_context(patch.object(wordlab.Lab, "_connect", lambda _: cores))
        for module in runner, unproven, anytime, session, stage:
            stack.enter_context(patch.object(module, "time", cores))
        kept_busy = batches.THREADS_KEPT_BUSY / cores.client_share
        stack.enter_context(patch.object(batches, "THREADS_KEPT_BUSY", kept_busy))
        in_a_shard = SimpleNamespace(monotonic=time.thread_time)
        stack.enter_context(patch.object(problem, "time", in_a_shard))
        out = stack.enter_context(tempfile.TemporaryDirectory())
        cores.start()
        solution = wordlab.Lab(out).solve(game, **question)
        cores.monotonic()
    return solution.openers["total"].to_pylist()
