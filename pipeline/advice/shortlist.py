"""Guesses in order of how well they split the answers, looking one step ahead."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.model.game import Position
from wordlab.model.metrics import Metric
from wordlab.strategies.splits import readable_measures

SHORTLIST = 200
MOST_PAIRS = 400_000_000  # about a second of measuring

# From guesses' measures, and whether each could win, to sort keys. The first key counts most.
Order = Callable[[Array, Array], list[Array]]


def most_promising(measures: Array, could_win: Array) -> list[Array]:
    """The order in which the search itself tries guesses."""
    return [-measures["buckets"] - could_win, measures["weight"]]


def by_metric(metric: Metric, answers: int) -> Order:
    def order(measures: Array, _: Array) -> list[Array]:
        columns = readable_measures(measures, answers)
        return [columns[name] * (1 if way == "ascending" else -1) for name, way in metric.order]

    return order


def narrowed(workspace: Workspace, position: Position) -> Workspace:
    """The game with only the answers that are left.

    Its matrix is small even where the whole game's is not, and its empty table makes a budget
    reach equally far whatever was asked before.
    """
    narrow = Workspace(replace(position.game, answers=position.answers))
    narrow.stop = workspace.stop
    return narrow


def shortlist(workspace: Workspace, level: Level, order: Order = most_promising) -> list[str]:
    """The best legal guesses. Ties go to one that could win, then to the alphabetically first."""
    possible = workspace.columns[level.answers]
    if len(possible) == 1:
        return [workspace.game.guesses[possible[0]]]
    guesses = workspace.legal_guesses(level)
    stride = len(guesses) * len(possible) // MOST_PAIRS + 1
    if stride > 1:  # sift by a sample of the answers first
        guesses = np.sort(_best(workspace, guesses, level.answers[::stride], possible, order))
    best = _best(workspace, guesses, level.answers, possible, order)
    return [workspace.game.guesses[guess] for guess in best]


def _best(
    workspace: Workspace, guesses: Array, answers: Array, possible: Array, order: Order
) -> Array:
    measures, could_win = workspace.measure(guesses, answers), np.isin(guesses, possible)
    ranking = np.lexsort([~could_win, *reversed(order(measures, could_win))])
    is_useful = (measures["buckets"] > 1) | could_win
    return guesses[ranking[is_useful[ranking]][:SHORTLIST]]
