"""What the guesses of one position cost: a first bound for all, and the total of one."""

from contextlib import nullcontext, suppress
from typing import NamedTuple

import numpy as np

from wordlab.engine.search import Branch, OutOfWorkError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array


class Cost(NamedTuple):
    """A guess's total, or a lower bound on it, with what is known of its larger buckets."""

    total: int
    branches: list[Branch]
    is_settled: bool = True  # exact, or at least the `beta` asked for


def survey(workspace: Workspace, position: Level, guesses: Array) -> list[tuple[int, int]]:
    """The guesses, likeliest first, each with a lower bound on its total."""
    measures = workspace.measure(guesses, position.answers)
    scores = measures["buckets"] + np.isin(guesses, workspace.columns[position.answers])
    order = np.lexsort((measures["weight"], -scores))
    bounds = 3 * len(position.answers) - scores  # the search's `score_bound`
    return list(zip(guesses[order].tolist(), bounds[order].tolist(), strict=True))


def cost(
    solver: Solver, position: Level, guess: int, beta: int, width: int = 0, work: int | None = None
) -> Cost:
    """Under a `width` the total is only that of some tree. A guess that needs more than `work`
    comes back unsettled, for its buckets to be shared out."""
    searcher = solver.enter(position, width)
    if (bound := searcher.bound_opener(guess, beta)) >= beta:
        return Cost(bound, [])
    rest = bound - sum(branch.total for branch in searcher.branches())
    with suppress(OutOfWorkError), nullcontext() if work is None else solver.budget(work):
        return Cost(searcher.finish_opener(bound, beta), searcher.branches())
    branches = searcher.branches()
    return Cost(rest + sum(branch.total for branch in branches), branches, is_settled=False)
