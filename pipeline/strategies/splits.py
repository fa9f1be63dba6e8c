"""Strategies that know the answer list, and score how each guess splits what is left of it."""

import functools
from dataclasses import dataclass

import numpy as np

from wordlab.engine.levels import Chooser
from wordlab.engine.workspace import Workspace
from wordlab.kernels import scores
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.model import metrics
from wordlab.strategies.base import TreeStrategy

BY_STRATEGY = {metric.strategy: metric for metric in metrics.METRICS.values()}
METRICS = {name: getattr(scores, name.upper().replace("-", "_")) for name in BY_STRATEGY}


@dataclass(frozen=True)
class BestSplit(TreeStrategy):
    def own_chooser(self, workspace: Workspace) -> Chooser:
        def choose(level: Level) -> Array:
            clues, metric = workspace.mode_clues(level), METRICS[self.spec.name]
            return scores.best_guesses(
                workspace.board, level, clues, metric, workspace.tally, workspace.stop
            )

        return choose


@functools.cache
def _unsplit_weight(answers: int) -> int:
    return int(scores.entropy_weights(answers)[-1])


def readable_measures(measures: Array, answers: int) -> dict[str, Array]:
    """The kernels' integer measures as the columns of the `openers` table."""
    return {
        "expected_remaining": measures["squares"] / answers,
        "entropy": (_unsplit_weight(answers) - measures["weight"]) / (scores.LOG_SCALE * answers),
        "largest_bucket": np.array(measures["largest"]),
        "buckets": np.array(measures["buckets"]),
        "tile_score": measures["points"] / answers,
    }
