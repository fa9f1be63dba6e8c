"""Lower bounds on a position's total. Each says why it holds.

A guess's *score* on n answers is its number of buckets, plus one if it could be the answer.
"""

import numpy as np

from wordlab.kernels.clues import ANYTHING, write_clue
from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES, bits, peak, spread
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.ceilings import inherited, legal_lanes, new_traits
from wordlab.kernels.search.counting import count_block, count_lane
from wordlab.kernels.search.state import IMPOSSIBLE, SCANNED, SOLVED, Search, answers_of


@inline
def size_bound(size: int, left: int) -> int:
    """At most one answer falls to the next guess, and each other takes at least two: 2n − 1.

    For one or two answers that is exact, since an answer that is left is legal in every mode.
    """
    return 2 * size - 1 if left >= min(size, 2) else IMPOSSIBLE


@inline
def score_bound(size: int, score: int) -> int:
    """A guess costs n, and then `size_bound` for each branch. That sums to 3n − score."""
    return 3 * size - score


@inline
def branching_bound(size: int, branches: int, left: int) -> int:
    """If no guess has more than b branches here, none has more further down (see `ceilings`).

    So a tree has at most b^d guesses at depth d, and each wins at most one answer. The total is
    least when the shallow depths are full. This settles families such as `_atch` at once.
    """
    total, depth, room = 0, 1, 1
    while size > 0 and depth <= left:
        total += depth * min(size, room)
        size, depth, room = size - room, depth + 1, room * branches
    return IMPOSSIBLE if size > 0 else total


@inner
def scan(search: Search, depth: int, bucket: np.record, beta: int) -> None:
    """Raise the bucket's total to the least `score_bound` of any legal guess, or to `beta`.

    Some guess must be played, so the least bound holds for the position. It is the exact total if
    that guess leaves no branch above two answers, and guesses enough for them. With two guesses
    left, only a guess that tells all the answers apart will do.
    """
    size, answers = bucket.size, answers_of(search, depth, bucket)
    search.control[0].work += size
    last_chance = bucket.left == 2
    need = size if last_chance else max(score_bound(size, beta) + 1, 2)
    score, guess = _best_answer(search, depth, answers, need + last_chance)
    could_win = score > 0
    if max(need, score + 1) <= size:
        if depth and search.control[0].rule != ANYTHING:
            frame, rule = search.frames[depth], search.control[0].rule
            write_clue(search.clue, search.letters, frame.guess, bucket.reply, rule)
        buckets, other = _most_buckets(search, depth, answers, max(need, score + 1))
        if buckets:
            score, guess, could_win = buckets, other, False
    if not score:
        bucket.total = IMPOSSIBLE if last_chance else beta
        return
    bucket.total = max(bucket.total, score_bound(size, score))
    bucket.choice = guess
    shared = size - (score - could_win)  # answers that share a bucket with an earlier one
    bucket.stage = SOLVED if shared <= 1 else SCANNED


@inline
def _best_answer(search: Search, depth: int, answers: Array, need: int) -> tuple[int, int]:
    """The best score among the answers themselves, and that guess; score 0 if below `need`."""
    score, guess = 0, 0
    for answer in answers:
        column = np.int64(search.columns[answer])
        block, lane = column // LANES, column % LANES
        if need > len(answers) + 1:
            break
        if search.ceilings[depth, block, lane] + 2 >= need:
            buckets = count_lane(search, search.replies[block], lane, answers, need - 1)
            if buckets + 1 >= need:
                score, guess, need = buckets + 1, column, buckets + 2
    return score, guess


@inline
def _most_buckets(search: Search, depth: int, answers: Array, need: int) -> tuple[int, int]:
    """The most buckets of any legal guess, and that guess; 0 if below `need`.

    An answer cannot reach `need` here, or `_best_answer` would have set it higher.
    """
    most, guess, traits = 0, 0, new_traits(search, depth, answers)
    for entry in search.live[depth, : search.frames[depth].live]:
        if entry >> 32 < need or need > len(answers):
            break
        block = entry & 0xFFFFFFFF
        lanes = bits(inherited(search, depth, block, traits) >= need)
        lanes = legal_lanes(search, depth, block, lanes)
        if lanes:
            counts = count_block(search, block, lanes, answers, need)
            if bits(counts >= need) & lanes:
                most = peak(counts & spread(lanes, search.rows))
                guess, need = block * LANES + lowest_bit(bits(counts == most) & lanes), most + 1
    return most, guess
