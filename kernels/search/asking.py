"""In what order the buckets of a guess are searched, and how much each is asked to show.

None of this changes a result. A guess is out once its buckets' bounds add up to the target, and the
last step to an exact total costs far more than all before it. So in normal mode there are rounds:
shares of a narrow gap, all of each small bucket, a *shallow* search of each other, limited rises in
each, and only then all.
"""

from wordlab.kernels.clues import ANYTHING
from wordlab.kernels.gaps import LARGE, ROUNDS, SHALLOW_SHARES, STRIDE, share_of_gap
from wordlab.kernels.jit import inline, inner
from wordlab.kernels.search.bounds import is_unbounded
from wordlab.kernels.search.state import LOST, SOLVED, TOTAL, Search
from wordlab.kernels.search.tallying import is_crowded

# How a bucket is searched: for any best guess, for the first in the alphabet, or only for the
# bound that scans of each guess's buckets give.
ANY_BEST, FIRST_BEST, SHALLOW = range(3)
SHARED_FROM = 300  # answers; the guesses of a smaller position are seldom left a gap by its scans
SMALL = 100  # answers; such a bucket is quickly solved, and its families lift it far above a scan
NARROW = 6  # a gap of the position's weight over this is often closed by cheap rises alone
# By the number of rounds that follow. Then come `ROUNDS` of limited rises, and the last.
SHALLOW_ROUND, SMALL_ROUND, NARROW_ROUND = range(ROUNDS + 1, ROUNDS + 4)

_share_of_gap = inline(share_of_gap)


@inner
def turns_to_ask(search: Search, depth: int, target: int) -> int:
    """One for each bucket of the guess in hand, in each round."""
    frame, control = search.stack.frames[depth], search.control[0]
    position = search.stack.buckets[depth - 1, frame.bucket]
    if search.legality.mode != ANYTHING or is_unbounded(target) or control.goal != TOTAL:
        return int(frame.buckets)
    if is_crowded(search, position):  # a shallow search shows too little there
        return int(frame.buckets * (ROUNDS + 1))
    is_shared = not control.width and position.size >= SHARED_FROM
    return int(frame.buckets * (NARROW_ROUND + 1 if is_shared else 1))


@inner
def ask(
    search: Search, depth: int, turns_left: int, total: int, target: int
) -> tuple[int, int, int]:
    """Whose turn it is, by how much it is to raise its bound (0 to pass), and in what manner."""
    stack, frame = search.stack, search.stack.frames[depth]
    buckets, gap = stack.buckets[depth, : frame.buckets], target - total
    rounds_left, index = (turns_left - 1) // len(buckets), -turns_left % len(buckets)
    if not rounds_left or rounds_left == SMALL_ROUND:
        # Small buckets raise a bound most cheaply, but in normal mode seldom lose a game.
        is_loss_sought = is_unbounded(target) or search.control[0].goal == LOST
        if not is_loss_sought or search.legality.mode != ANYTHING:
            index = len(buckets) - 1 - index
        is_due = not rounds_left or buckets[index].size < SMALL
        return index, gap * (is_due and buckets[index].stage != SOLVED), ANY_BEST
    if buckets[index].size < LARGE or buckets[index].stage == SOLVED:
        return index, 0, ANY_BEST
    position, weight, weight_left = stack.buckets[depth - 1, frame.bucket], buckets[index].weight, 0
    if rounds_left == NARROW_ROUND and gap * NARROW > position.weight:
        return index, 0, ANY_BEST
    if rounds_left <= ROUNDS and not is_crowded(search, position):
        return index, min(gap, weight // STRIDE), ANY_BEST
    for bucket in buckets[index:]:
        weight_left += bucket.weight * (bucket.size >= LARGE and bucket.stage != SOLVED)
    if rounds_left == SHALLOW_ROUND:
        return index, min(SHALLOW_SHARES * gap * weight // weight_left + 1, gap), SHALLOW
    return index, _share_of_gap(gap, weight, weight_left), ANY_BEST
