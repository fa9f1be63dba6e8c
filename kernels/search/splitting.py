"""Playing one guess: its buckets, and a lower bound on its total that rises in stages."""

import numpy as np

from wordlab.kernels.clues import ANYTHING
from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES
from wordlab.kernels.search import table
from wordlab.kernels.search.bounds import is_unbounded, size_bound
from wordlab.kernels.search.legality import GUESSES_LEFT, WIDTH, rule_key, with_fact
from wordlab.kernels.search.scanning import scan
from wordlab.kernels.search.state import (
    BOUNDED,
    IMPOSSIBLE,
    UNLIMITED,
    Search,
    answers_of,
    halted,
)


@inner
def bound_guess(search: Search, depth: int, guess: int, beta: int) -> int:
    """A lower bound on the total of playing `guess` in the frame, raised no further than `beta`.

    The total is the number of answers plus the totals of the branches, so any lower bounds on
    those give one on it. The cheap ones come first: sizes, the table, then a scan of each bucket.
    Below `beta`, the result is exact but for the frame's buckets that are not yet `SOLVED`.
    """
    frame, control = search.frames[depth], search.control[0]
    position = search.buckets[depth - 1, frame.bucket]
    control.nodes += 1
    control.work += 1
    frame.guess = guess
    total = _split(search, depth, answers_of(search, depth - 1, position), position.left)
    buckets = search.buckets[depth, : frame.buckets]
    if total >= beta:
        return min(total, IMPOSSIBLE)
    for bucket in buckets:
        write_key(search, depth, bucket)
        table.expect(search.table, bucket)
    for bucket in buckets:
        others = total - bucket.total
        table.look_up(search.table, bucket)
        total = others + bucket.total
    for bucket in buckets:
        if total >= beta or halted(search):
            break
        # With no total to beat, a bound cuts nothing off, unless it shows that there is no tree.
        if bucket.stage == BOUNDED and (bucket.left == 2 or not is_unbounded(beta)):
            others = total - bucket.total
            scan(search, depth, bucket, beta - others)
            table.remember(search.table, bucket)
            total = others + bucket.total
    return min(total, IMPOSSIBLE)


@inline
def _split(search: Search, depth: int, answers: Array, left: int) -> int:
    """Fill the frame's buckets of three answers or more, and return the bound from sizes alone."""
    frame, sizes, met = search.frames[depth], search.tallies, search.sorting
    column = search.replies[frame.guess // LANES, :, frame.guess % LANES]
    count, win = 0, len(sizes) - 1
    for answer in answers:
        reply = column[answer]
        met[np.uint64(count)] = reply
        count += sizes[reply] == 0
        sizes[reply] += 1
    total, large = len(answers), 0
    left -= left < UNLIMITED
    for i in range(count):
        reply = met[i]
        size, sizes[reply] = sizes[reply], 0
        total += size_bound(size, left) if reply != win else IMPOSSIBLE * (left < 0)
        if size >= 3:
            _insert_descending(met, large, size << 32 | reply)
            large += 1
    frame.buckets, start = large, 0
    for i in range(large):
        bucket, size = search.buckets[depth, i], met[i] >> 32
        bucket.start, bucket.size, bucket.reply, bucket.left = (
            start,
            size,
            met[i] & 0xFFFFFFFF,
            left,
        )
        bucket.total, bucket.stage, bucket.choice = size_bound(size, left), BOUNDED, 0
        start += size
        sizes[bucket.reply] = start
    # Filled from the back. Answers of small buckets all land on the spare cell at index -1.
    grouped = search.answers[depth]
    for i in range(len(answers) - 1, -1, -1):
        reply = column[answers[i]]
        end = sizes[reply]
        grouped[end - 1] = answers[i]
        sizes[reply] = max(end - 1, 0)
    for i in range(large):
        sizes[search.buckets[depth, i].reply] = 0
    return total


@inline
def _insert_descending(items: Array, count: int, item: int) -> None:
    while count and items[count - 1] < item:
        items[count] = items[count - 1]
        count -= 1
    items[count] = item


@inline
def write_key(search: Search, depth: int, bucket: np.record) -> None:
    """Key a bucket by all that its total depends on: answers, guesses left and legal guesses.

    No tree needs more guesses than it has answers, so any more than that count as the same.
    The width is in the key too, so that a narrowed search leaves nothing for a proof to find.
    """
    control, frame = search.control[0], search.frames[depth]
    key = (frame.rule0, frame.rule1)
    if depth and control.rule != ANYTHING:
        key = rule_key(search, depth, bucket.reply)
    key = with_fact(key, GUESSES_LEFT, 0, min(bucket.left, bucket.size))
    key0, key1 = with_fact(key, WIDTH, 0, control.width) if control.width else key
    for answer in answers_of(search, depth, bucket):
        key0 += search.keys[answer, 0]
        key1 += search.keys[answer, 1]
    bucket.key0, bucket.key1 = key0, key1
