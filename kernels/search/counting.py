"""Counting the buckets that guesses make of a set of answers. The search spends its time here.

Each count may stop early. An answer that repeats an earlier one's reply opens no bucket, so the
answers less the repeats so far are an upper bound. A count returns that once it is below `need`.
"""

from typing import Any

import numpy as np

from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES, bits, load, store, zeros
from wordlab.kernels.machine import count_bits, lowest_bit, prefetch
from wordlab.kernels.search.state import GROUP_BITS, GROUP_ROWS, Search

GROUP_HASH = 0x2545F4914F6CDD1D
BYTE_VALUES, MARKED_FROM = 256, 16
GROUPED_FROM = 20  # below this many rows, grouping them costs more than it saves


@inner
def count_lane(search: Search, block: int, lane: int, answers: Array, need: int) -> int:
    """The buckets of one guess, by marking each reply as it is met."""
    control, stamps, column = search.control[0], search.stamps, search.replies[block, :, lane]
    if len(stamps) <= BYTE_VALUES and len(answers) - need >= MARKED_FROM:
        return _count_bytes(search.marks, column, answers)
    control.stamp += 1
    stamp, most = control.stamp, len(answers)
    for answer in answers:
        reply = column[answer]
        most -= stamps[reply] == stamp
        stamps[reply] = stamp
        if most < need:
            break
    return most


@inner
def leaves_at_most(search: Search, guess: int, answers: Array, most: int) -> bool:
    """Whether no bucket of the guess holds more than so many answers."""
    sizes, column = search.tallies, search.replies[guess // LANES, :, guess % LANES]
    seen = largest = 0
    while seen < len(answers) and largest <= most:
        reply = column[answers[seen]]
        sizes[reply] += 1
        seen, largest = seen + 1, max(largest, sizes[reply])
    for answer in answers[:seen]:
        sizes[column[answer]] = 0
    return largest <= most


@inline
def eight_of(values: Array, answers: Array) -> tuple[int, ...]:
    """Read several before storing by any. A processor that guards against Spectre holds back each
    load until it knows where all earlier stores go, so one at a time they cannot overlap."""
    first = values[answers[0]], values[answers[1]], values[answers[2]], values[answers[3]]
    return (*first, values[answers[4]], values[answers[5]], values[answers[6]], values[answers[7]])


@inline
def _count_bytes(marks: Array, column: Array, answers: Array) -> int:
    """With few possible replies, it is quicker only to mark, and to count the marks afterwards."""
    rest = len(answers) & -8
    for start in range(0, rest, 8):
        for reply in eight_of(column, answers[start:]):
            marks[reply] = 255
    for answer in answers[rest:]:
        marks[column[answer]] = 255
    buckets = 0
    for start in range(0, BYTE_VALUES, LANES):
        buckets += count_bits(bits(load(marks[start:])))
        store(marks[start:], 0)
    return buckets


@inline
def start_groups(search: Search, block: int, rows: int) -> int:
    """Before `repeating` is asked about so many answers. Returns the traits that group them."""
    search.group_sizes[: 1 << GROUP_BITS] = 0
    return search.block_traits[block] if rows >= GROUPED_FROM else 0


@inline
def repeating(search: Search, row: Any, traits: int) -> Any:
    """The lanes in which an answer's row of replies equals that of an earlier answer.

    If every guess of the block holds a symbol, an answer with it and one without never get the
    same reply. So answers are grouped by such `traits`, and compared only within their group.
    `Space` orders the guesses so that those of a block have symbols in common.
    """
    group = np.uint64(traits * GROUP_HASH) >> np.uint64(64 - GROUP_BITS)
    rows, count = search.groups[group], search.group_sizes[group]
    repeats = zeros(rows)
    for earlier in range(count):
        repeats |= row == load(rows[np.uint64(earlier)])
    store(rows[count], row)
    search.group_sizes[group] = count + 1
    return repeats


@inline
def _count_pairwise(
    search: Search, block: int, lanes: int, answers: Array, need: int, upcoming: int
) -> Any:
    """All 64 guesses at once: an answer whose reply equals an earlier one opens no bucket."""
    replies, later, traits = search.replies[block], search.replies[upcoming], search.traits
    telling = start_groups(search, block, _rows_expected(answers, need))
    most = zeros(replies) + len(answers)
    for answer in answers:
        prefetch(later[answer], 0)
        most += repeating(search, load(replies[answer]), traits[answer] & telling)  # minus one
        if not bits(most >= need) & lanes:
            break
    return most


@inline
def _rows_expected(answers: Array, need: int) -> int:
    """Roughly how many answers it takes for every guess to have fallen short of `need`."""
    return min(len(answers), len(answers) - need + 16)


@inner
def count_block(
    search: Search, block: int, lanes: int, answers: Array, need: int, upcoming: int
) -> Any:
    """The buckets of the guesses in these lanes. Waiting for memory would take longer than the
    counting, so the rows of the `upcoming` block are fetched meanwhile.

    Comparing pairs takes quadratic time for all lanes; marking takes linear time for each lane.
    """
    expected = _rows_expected(answers, need)
    if len(answers) <= GROUP_ROWS and expected < 3 * count_bits(lanes):
        return _count_pairwise(search, block, lanes, answers, need, upcoming)
    later = search.replies[upcoming]
    for answer in answers[:expected]:
        prefetch(later[answer], 0)
    counts = search.rows[0]
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        counts[lane] = count_lane(search, block, lane, answers, need)
    return load(counts)
