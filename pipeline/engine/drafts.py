"""Drafts: real trees that are found quickly, by trying only a few guesses in each position."""

import numpy as np

from wordlab.engine.canonical import joined
from wordlab.engine.levels import branches, play_opening
from wordlab.engine.search import IMPOSSIBLE, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.kernels.search.families import families_of
from wordlab.model.game import Position
from wordlab.model.question import Stage
from wordlab.model.tree import Tree

FAMILIES_WEIGHED = 24


def draft(solver: Solver, position: Position, opener: str, width: int = 1) -> Tree:
    """Some tree that opens so, or none if there is none at all. A `width` of 0 gives a best one."""
    buckets = largest_first(solver.workspace, solver.workspace.level(position), opener)
    # Spelling trees out takes time too, which is wasted if a later bucket has none.
    searched = (b for b in buckets.values() if len(b.answers) > 2 and solver.guesses_left(b) > 1)
    if any(solver.least(bucket, width=width).total >= IMPOSSIBLE for bucket in searched):
        return Tree([])
    found = {code: solver.tree(one, width=width, canonical=False) for code, one in buckets.items()}
    return joined(position, opener, Stage(solver.cost, solver.limit), found)


def largest_first(workspace: Workspace, position: Level, opener: str) -> dict[int, Level]:
    """The opener's buckets, by `branch_code`."""
    opening = workspace.opening(opener)
    after = branches(play_opening(workspace, position, opening), len(opening))
    return dict(sorted(after.items(), key=lambda item: -len(item[1].answers)))


def promising(workspace: Workspace, position: Level, guesses: Array) -> Array:
    """An order in which to draft these openers, when a tight limit may rule most of them out.

    What breaks a limit is a family, such as `_ills`, that an opener leaves together, as those that
    split the answers best tend to. So they are classed by the most of any family that they leave
    together, and the classes take turns, each in order of entropy and the safest first.
    """
    answers = position.answers
    families = families_of(workspace.spellings[workspace.columns[answers]])
    largest = np.argsort(-np.bincount(families.ravel()), kind="stable")[:FAMILIES_WEIGHED]
    members = (answers[(families == family).any(axis=1)] for family in largest)
    kept = [workspace.measure(guesses, some)["largest_bucket"] for some in members if len(some)]
    order = np.argsort(-workspace.measure(guesses, answers)["entropy"], kind="stable")
    risks, turns = np.max(kept, axis=0)[order], np.zeros(len(order), np.int64)
    for risk in np.unique(risks):
        turns[risks == risk] = np.arange(np.count_nonzero(risks == risk))
    return np.asarray(order[np.lexsort((risks, turns))])
