"""What a guess costs in a position, and the two ways to tell without a search."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.kernels.replies import pair_replies
from wordlab.model.game import Position
from wordlab.model.rules import reply_code
from wordlab.model.tree import Tree

GROWTH = 0.03  # makes `rough_total` follow Wordle's optimal totals from 3 answers to 2,315


@dataclass(frozen=True)
class Rating:
    """`total` counts this guess and those after it, over all the answers left."""

    guess: str
    total: int
    exact: bool
    branches: Mapping[int, int]  # the total after each reply code; a bucket of 1 or 2 may lack one

    def total_after(self, reply: str, bucket: Position) -> int:
        weights = bucket.weights
        return self.branches.get(reply_code(reply), 2 * sum(weights) - max(weights))


def proven_rating(tree: Tree) -> Rating:
    """Of the first guess of an optimal tree."""
    branches = {reply_code(reply): child.total for reply, child in tree.children.items()}
    return Rating(tree.guess, tree.total, True, branches)


def rough_rating(workspace: Workspace, level: Level, guess: str) -> Rating:
    """An estimate from the sizes of the guess's buckets alone."""
    guesses = np.full(len(level.answers), workspace.guess_number(guess))
    replies, weights = (
        pair_replies(workspace.board, guesses, level.answers),
        workspace.weights[level.answers],
    )
    going_on = set(replies.tolist()) - {workspace.board.win}
    branches = {reply: rough_total(weights[replies == reply]) for reply in going_on}
    return Rating(guess, int(weights.sum()) + sum(branches.values()), False, branches)


def rough_total(weights: Array) -> int:
    weight, size = int(weights.sum()), len(weights)
    growth = GROWTH * weight * math.log(max(size, 2) / 2) ** 2
    return 2 * weight - int(weights.max()) + round(growth)
