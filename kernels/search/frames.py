"""Opening a position: which guesses are worth trying, and in what order."""

import numpy as np

from wordlab.kernels.jit import Array, inline, inner, wide
from wordlab.kernels.lanes import LANES, bits, least, load, peak, spread, store
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.bounds import buckets_needed, score_needed
from wordlab.kernels.search.ceilings import inherited, legal_lanes, narrow, next_block, sort_blocks
from wordlab.kernels.search.cores import refute_by_cores
from wordlab.kernels.search.counting import count_block, count_lane
from wordlab.kernels.search.legality import inherit_rule
from wordlab.kernels.search.profiles import profiles_of
from wordlab.kernels.search.refuting import cores_apply
from wordlab.kernels.search.state import (
    IMPOSSIBLE,
    Search,
    answers_of,
    block_of,
    halted,
    is_even,
    live_blocks,
    peak_of,
)
from wordlab.kernels.search.weighing import weigh_block, weigh_lane


@inner
def open_frame(search: Search, parent: int, index: int, beta: int) -> int:
    """Make bucket `index` of frame `parent` the next frame. Returns its greatest ceiling.

    Every guess that may cost less than `beta` gets its exact branches as its ceiling, and in an
    uneven frame its entry in `scores`. A guess that leaves all the answers in one branch is
    dropped: it does the same further down, and a tree that plays it is no worse for leaving it out,
    which in any mode only makes more guesses legal.

    A `beta` of 0 counts nothing, for a caller that chooses the guesses itself.
    """
    depth, bucket = parent + 1, search.buckets[parent, index]
    frame, answers = search.frames[depth], answers_of(search, parent, bucket)
    search.control[0].work += bucket.size
    frame.bucket, frame.counted, frame.profiles, frame.rarity = index, 0, 0, 0
    frame.opened = search.control[0].nodes
    inherit_rule(search, parent, bucket.reply)
    profiles = profiles_of(search, parent, answers)
    for entry in live_blocks(search, parent):
        block, most = block_of(entry), min(bucket.size, peak_of(entry))
        ceilings = least(inherited(search, parent, block, profiles), most)
        search.refuted[depth, block] = search.winning[depth, block] = 0
        search.top_scores[depth, block] = 0
        usable = legal_lanes(search, parent, block, bits(ceilings >= 2))
        store(search.ceilings[depth, block], ceilings & spread(usable, search.rows))
    if cores_apply(search, bucket, answers, beta):
        refute_by_cores(search, depth, answers)
    need = score_needed(search.control[0].goal, bucket, beta) if beta else IMPOSSIBLE
    _count_guesses(search, parent, bucket, answers, profiles, need)
    _count_answers(search, parent, bucket, answers, need)
    return sort_blocks(search, depth, live_blocks(search, parent), wide(1))


@inline
def _count_guesses(
    search: Search, parent: int, bucket: np.record, answers: Array, profiles: int, need: int
) -> None:
    depth, fewest = parent + 1, buckets_needed(search, bucket, answers, need)
    source = narrow(search, parent, profiles, fewest)
    place, block, lanes = next_block(search, source, wide(0), fewest)
    while lanes and fewest <= len(answers) and not halted(search):
        place, upcoming, upcoming_lanes = next_block(search, source, place, fewest)
        lanes &= ~search.refuted[depth, block]
        if lanes:
            search.frames[parent].counted += len(answers)
            if is_even(bucket):
                counts = count_block(search, block, lanes, answers, fewest, upcoming)
            else:
                counts = weigh_block(search, block, lanes, bucket, answers, need, upcoming)
                _enter_scores(search, depth, block, bits(load(search.heads) >= need) & lanes)
            row = search.ceilings[depth, block]
            ceilings = least(load(row), counts | spread(~lanes, search.rows))
            store(row, ceilings & (ceilings >= 2))
        block, lanes = upcoming, upcoming_lanes


@inline
def _count_answers(
    search: Search, parent: int, bucket: np.record, answers: Array, need: int
) -> None:
    """An answer's win is not a branch, and it is of use even with only one branch."""
    depth, fewest = parent + 1, buckets_needed(search, bucket, answers, need - bucket.heaviest)
    for answer in answers:
        block, lane = divmod(wide(search.columns[answer]), LANES)
        search.winning[depth, block] |= 1 << lane
        buckets = search.ceilings[parent, block, lane] + wide(1)
        is_open = not search.refuted[depth, block] >> lane & 1
        if buckets >= fewest and is_open and not halted(search):
            if is_even(bucket):
                buckets = count_lane(search, block, lane, answers, wide(0))
            else:
                heads, buckets = weigh_lane(search, block, lane, answers, bucket.weight, wide(0))
                _enter_score(search, depth, block, lane, heads + search.weights[answer])
        search.ceilings[depth, block, lane] = buckets - 1


@inline
def _enter_scores(search: Search, depth: int, block: int, lanes: int) -> None:
    """Of the guesses that were just weighed."""
    if lanes:
        scores = load(search.heads) & spread(lanes, search.heads)
        store(search.scores[depth, block], scores)
        search.top_scores[depth, block] = peak(scores)


@inline
def _enter_score(search: Search, depth: int, block: int, lane: int, score: int) -> None:
    scores, tops = search.scores[depth, block], search.top_scores[depth]
    if not tops[block]:
        store(scores, 0)
    scores[lane], tops[block] = score, max(tops[block], score)


@inner
def next_score(search: Search, depth: int, bucket: np.record, score: int) -> int:
    """No guess of the frame has a score between this one, whose guesses are listed, and that."""
    if is_even(bucket):
        return int(score - bucket.heaviest)
    top = 0
    for entry in live_blocks(search, depth):
        top = max(top, search.top_scores[depth, block_of(entry)])
    return top


@inner
def list_candidates(search: Search, depth: int, bucket: np.record, low: int, high: int) -> int:
    """Fill `candidates` with the frame's guesses that score from `low` to `high`; return how many.

    In an uneven frame the two are the same.
    """
    if is_even(bucket):
        answers = answers_of(search, depth - 1, bucket)
        return _list_by_ceiling(
            search, depth, answers, low // bucket.heaviest, high // bucket.heaviest
        )
    found, tops, count = search.candidates[depth], search.top_scores[depth], 0
    for entry in live_blocks(search, depth):
        block = block_of(entry)
        if tops[block] == high:
            row = search.scores[depth, block]
            count = _list_lanes(found, count, block, bits(load(row) == high))
            store(row, load(row) & (load(row) != high))
            tops[block] = peak(load(row))
    return count


@inline
def _list_by_ceiling(search: Search, depth: int, answers: Array, low: int, high: int) -> int:
    """For scores in answers, and answers first.

    Below the score that the frame needs, a ceiling may overstate one. The search never asks for
    those scores, since their `score_bound` reaches its beta.
    """
    found, ceilings, count = search.candidates[depth], search.ceilings[depth], 0
    for answer in answers:
        column = search.columns[answer]
        if low <= ceilings[column // LANES, column % LANES] + 2 <= high:
            found[count] = column
            count += 1
    for entry in live_blocks(search, depth):
        if peak_of(entry) < low:
            break
        block = block_of(entry)
        row = load(ceilings[block])
        lanes = bits((row >= low) & (row <= min(high, peak_of(entry))))
        lanes &= ~(search.refuted[depth, block] | search.winning[depth, block])
        count = _list_lanes(found, count, block, lanes)
    return count


@inline
def _list_lanes(found: Array, count: int, block: int, lanes: int) -> int:
    while lanes:
        found[count] = block * LANES + lowest_bit(lanes)
        lanes &= lanes - 1
        count += 1
    return count
