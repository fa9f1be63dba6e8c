"""Counting the buckets that guesses make of a set of answers. The search spends its time here."""

from typing import Any

import numpy as np

from wordlab.kernels.jit import Array, inline
from wordlab.kernels.lanes import LANES, bits, load, store, zeros
from wordlab.kernels.machine import count_bits, lowest_bit
from wordlab.kernels.search.state import Search


@inline
def count_lane(search: Search, replies: Array, lane: int, answers: Array, need: int) -> int:
    """The buckets of one guess, or some upper bound below `need`."""
    control, stamps, column = search.control[0], search.stamps, replies[:, lane]
    control.stamp += 1
    stamp, most = control.stamp, len(answers)
    for answer in answers:
        reply = column[answer]
        most -= stamps[reply] == stamp
        stamps[reply] = stamp
        if most < need:
            break
    return most


@inline
def _count_pairwise(replies: Array, lanes: int, answers: Array, need: int, rows: Array) -> Any:
    """All 64 guesses at once: an answer whose reply equals an earlier one opens no bucket."""
    most = zeros(rows) + len(answers)
    for i in range(len(answers)):
        row = load(replies[answers[i]])
        store(rows[i], row)
        repeats = zeros(rows)
        for earlier in range(i):
            repeats |= row == load(rows[np.uint64(earlier)])
        most += repeats  # all ones is minus one
        if not bits(most >= need) & lanes:
            break
    return most


@inline
def count_block(search: Search, block: int, lanes: int, answers: Array, need: int) -> Any:
    """For the given lanes, the buckets of each guess, or some upper bound below `need`.

    Comparing pairs takes quadratic time for all lanes; marking takes linear time for each lane.
    """
    replies, size = search.replies[block], len(answers)
    rows_expected = min(size, size - need + 16)
    if size < 3 * LANES and rows_expected < 3 * count_bits(lanes):
        return _count_pairwise(replies, lanes, answers, need, search.rows)
    counts = search.rows[0]
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        counts[lane] = count_lane(search, replies, lane, answers, need)
    return load(counts)
