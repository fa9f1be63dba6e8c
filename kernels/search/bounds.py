"""Lower bounds on a position's total. Each says why it holds.

A guess's *score* on n answers is its number of buckets, plus one if it could be the answer.
"""

from wordlab.kernels.jit import inline
from wordlab.kernels.search.state import IMPOSSIBLE


@inline
def size_bound(size: int, left: int) -> int:
    """At most one answer falls to the next guess, and each other takes at least two: 2n − 1.

    For one or two answers that is exact, since an answer that is left is legal in every mode.
    A last guess wins at most one answer, so two or more need two guesses left.
    """
    return 2 * size - 1 if left >= min(size, 2) else IMPOSSIBLE


@inline
def is_unbounded(total: int) -> bool:
    """No real total comes near half of `IMPOSSIBLE`, so a bound above that proves there is none."""
    return total > IMPOSSIBLE // 2


@inline
def score_bound(size: int, score: int) -> int:
    """A guess costs n, and then `size_bound` for each branch. That sums to 3n − score."""
    return 3 * size - score


@inline
def score_needed(size: int, beta: int) -> int:
    """The least score whose `score_bound` is below `beta`, so no lower one can beat it.

    A guess that scores 1 splits nothing, and `open_frame` says why it is never needed.
    """
    return max(3 * size - beta + 1, 2)


@inline
def branching_bound(size: int, branches: int, left: int) -> int:
    """If no guess has more than b branches here, none has more further down (see `ceilings`).

    So a tree has at most b^d guesses at depth d + 1, and each wins at most one answer. The total
    is least when the shallow depths are full. This settles families such as `_atch` at once.
    """
    total, depth, room = 0, 1, 1
    while size > 0 and depth <= left:
        total += depth * min(size, room)
        size, depth, room = size - room, depth + 1, room * branches
    return IMPOSSIBLE if size > 0 else total
