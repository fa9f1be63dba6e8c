"""Under a tight limit, one bucket that cannot be won refutes many guesses at once."""

from wordlab.kernels.clues import ANYTHING
from wordlab.kernels.jit import inline, inner
from wordlab.kernels.lanes import LANES, bits, load
from wordlab.kernels.search.state import Search, answers_of, block_of, live_blocks


@inline
def is_refuted(search: Search, depth: int, guess: int) -> bool:
    return bool(search.refuted[depth, guess // LANES] >> guess % LANES & 1)


@inner
def refute_alike(search: Search, depth: int, enough: int) -> None:
    """If a bucket of the guess in hand costs `enough`, refute each guess that keeps it together.

    Such a guess leaves a superset of the bucket with as many guesses left, and a tree for that is
    one for the bucket too, at no more cost. That holds only in normal mode, where the same guesses
    stay legal.
    """
    if search.control[0].rule != ANYTHING:
        return
    for bucket in search.buckets[depth, : search.frames[depth].buckets]:
        if bucket.total < enough:
            continue
        answers, refuted = answers_of(search, depth, bucket), search.refuted[depth]
        for entry in live_blocks(search, depth):
            block = block_of(entry)
            replies, together = search.replies[block], ~refuted[block]
            for answer in answers[1:]:
                if not together:
                    break
                together &= bits(load(replies[answer]) == load(replies[answers[0]]))
            refuted[block] |= together
