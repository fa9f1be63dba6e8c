"""Under a tight limit, one bucket that cannot be won refutes many guesses at once."""

import numpy as np

from wordlab.kernels.clues import ANYTHING, HARD, fitting, write_clue
from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES, bits, load
from wordlab.kernels.search.cores import learn_core
from wordlab.kernels.search.state import LOST, Search, answers_of, block_of, live_blocks

CORES_FROM = 16  # answers; a smaller position is as quickly searched without


@inline
def is_refuted(search: Search, depth: int, guess: int) -> bool:
    return bool(search.refuted[depth, guess // LANES] >> guess % LANES & 1)


@inline
def cores_apply(search: Search, position: np.record, answers: Array, beta: int) -> bool:
    """Whether a guess that keeps a core together is sure to cost `beta`: it leaves two guesses,
    and one game lost, even the lightest, is too many. Other modes gain little from cores."""
    control = search.control[0]
    if position.left != 3 or position.size < CORES_FROM or control.rule != ANYTHING:
        return False
    return bool(control.goal != LOST or search.weights[answers[-1]] >= beta)


@inner
def refute_alike(search: Search, depth: int, enough: int) -> None:
    """If a bucket of the guess in hand costs `enough`, refute each guess that keeps it together.

    Such a guess leaves a superset of the bucket with as many guesses left, and a tree for that is
    one for the bucket too, at no more cost, provided that its guesses are legal there. In normal
    mode all are. Under `hard` they are if the guess itself meets the bucket's clue: it then shows
    the same greens and at least the same symbols. Under `strict` nothing is refuted.
    """
    rule = search.control[0].rule
    if rule not in (ANYTHING, HARD):
        return
    position = search.buckets[depth - 1, search.frames[depth].bucket]
    wants_cores = cores_apply(search, position, answers_of(search, depth - 1, position), enough)
    for bucket in search.buckets[depth, : search.frames[depth].buckets]:
        if bucket.total < enough:
            continue
        answers, refuted = answers_of(search, depth, bucket), search.refuted[depth]
        if wants_cores:
            learn_core(search, depth, answers)
        if rule == HARD:
            write_clue(search.clue, search.letters, search.frames[depth].guess, bucket.reply, rule)
        for entry in live_blocks(search, depth):
            block = block_of(entry)
            replies, together = search.replies[block], ~refuted[block]
            together &= bits(load(search.ceilings[depth, block]) != 0) if together else 0
            for answer in answers[1:]:
                if not together:
                    break
                together &= bits(load(replies[answer]) == load(replies[answers[0]]))
            if together and rule == HARD:
                together &= fitting(search.letters[block], search.clue)
            refuted[block] |= together
