"""The branch-and-bound recursion itself."""

import numpy as np

from wordlab.kernels.jit import inline, inner, wide
from wordlab.kernels.search import table
from wordlab.kernels.search.bounds import branching_bound, is_unbounded, score_bound, score_needed
from wordlab.kernels.search.frames import list_candidates, open_frame
from wordlab.kernels.search.refuting import is_refuted, refute_alike
from wordlab.kernels.search.scanning import scan
from wordlab.kernels.search.splitting import bound_guess
from wordlab.kernels.search.state import (
    BOUNDED,
    IMPOSSIBLE,
    SOLVED,
    TRAIT_DEPTH,
    Search,
    answers_of,
    halted,
)
from wordlab.kernels.search.traits import tabulate_traits

# A table of traits costs about as much as trying this many guesses in a position of this size.
TRAITS_AFTER_GUESSES, TRAITS_FROM_SIZE = 150, 64
REFUTING_EVERY = 8  # guesses; one refutation costs about as much as trying that many


@inner
def solve_bucket(search: Search, parent: int, index: int, beta: int, alphabetical: bool) -> None:
    """Either solve a bucket of frame `parent`, or raise its total to at least `beta`.

    Guesses are tried by falling score, so once the `score_bound` of one reaches the best total so
    far, that of every later one does. Nor can any beat a total that equals `floor`, a lower bound
    on the whole position. With `alphabetical`, the choice is the first of those tied.
    """
    depth, bucket, control = parent + 1, search.buckets[parent, index], search.control[0]
    if not alphabetical and _settled_cheaply(search, parent, bucket, beta):
        return
    if depth == len(search.frames):
        control.too_deep = True
        return
    size, answers = bucket.size, answers_of(search, parent, bucket)
    branches = open_frame(search, parent, index, score_needed(size, beta))
    floor = max(bucket.total, branching_bound(size, branches, bucket.left))
    best, choice, tried, width = beta, -1, 0, control.width or IMPOSSIBLE
    for score in range(branches + 2, 1, -1):
        bound = max(floor, score_bound(size, score))
        if bound >= best + alphabetical or tried == width:
            break
        for candidate in search.candidates[depth, : list_candidates(search, depth, answers, score)]:
            guess = wide(candidate)
            wins_ties = alphabetical and choice >= 0 and search.ranks[guess] < search.ranks[choice]
            target = best + wins_ties
            if bound >= target or tried == width or is_refuted(search, depth, guess):
                continue
            tried += 1
            if tried == TRAITS_AFTER_GUESSES and _repays_traits(depth, size, best):
                tabulate_traits(search, depth, answers)
            total = bound_guess(search, depth, guess, target)
            for child in range(search.frames[depth].buckets - 1, -1, -1):  # smallest first
                branch = search.buckets[depth, child]
                if total < target and branch.stage != SOLVED and not halted(search):
                    others = total - branch.total
                    # A literal False would make a second signature, which a cache cannot hold.
                    solve_bucket(search, depth, child, target - others, depth < 0)
                    total = others + branch.total
            if halted(search):
                return
            if total < target:
                best, choice = total, guess
            elif total >= IMPOSSIBLE and tried % REFUTING_EVERY == 0:
                refute_alike(search, depth)
    if not halted(search):
        _conclude(search, bucket, max(best, floor), choice)


@inline
def _repays_traits(depth: int, size: int, best: int) -> bool:
    return depth < TRAIT_DEPTH and size >= TRAITS_FROM_SIZE and not is_unbounded(best)


@inline
def _settled_cheaply(search: Search, parent: int, bucket: np.record, beta: int) -> bool:
    table.look_up(search.table, bucket)  # a sibling or another thread may have got here first
    if bucket.stage == BOUNDED and bucket.total < beta:
        scan(search, parent, bucket, beta)
    return bool(bucket.stage == SOLVED or bucket.total >= beta)


@inline
def _conclude(search: Search, bucket: np.record, total: int, choice: int) -> None:
    """With no choice, every guess was shown to reach the total, which is then a lower bound."""
    bucket.total = IMPOSSIBLE if is_unbounded(total) else total
    if choice >= 0:
        bucket.stage, bucket.choice = SOLVED, choice
    table.remember(search.table, bucket)
