"""Opening a position: which guesses are worth trying, and in what order."""

import numpy as np

from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES, bits, least, load, peak, spread, store
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.ceilings import inherited, legal_lanes, new_traits, shared_traits
from wordlab.kernels.search.counting import count_block, count_lane
from wordlab.kernels.search.legality import inherit_rule
from wordlab.kernels.search.state import Search, answers_of, halted


@inner
def open_frame(search: Search, parent: int, index: int, need: int) -> int:
    """Make bucket `index` of frame `parent` the next frame. Returns its greatest ceiling.

    Ceilings of `need` or more are exact, and so are those of the answers. A guess that leaves all
    the answers in one branch is dropped: it does the same further down, and a tree that plays it
    is improved by leaving it out, which in any mode only makes more guesses legal.
    """
    depth, bucket = parent + 1, search.buckets[parent, index]
    frame, above = search.frames[depth], search.frames[parent]
    answers = answers_of(search, parent, bucket)
    search.control[0].work += bucket.size
    frame.bucket, frame.traits, frame.tabulated = index, shared_traits(search, answers), False
    inherit_rule(search, parent, bucket.reply)
    traits, live = new_traits(search, parent, answers), search.live[parent, : above.live]
    for entry in live:
        block = entry & 0xFFFFFFFF
        ceilings = least(inherited(search, parent, block, traits), min(bucket.size, entry >> 32))
        usable = legal_lanes(search, parent, block, bits(ceilings >= 2))
        lanes = usable & bits(ceilings >= need) if need <= entry >> 32 else 0
        if lanes and not halted(search):
            counts = count_block(search, block, lanes, answers, need)
            ceilings = least(ceilings, counts | spread(~lanes, search.rows))
        ceilings &= spread(usable, search.rows) & (ceilings >= 2)
        store(search.ceilings[depth, block], ceilings)
    _count_answers(search, depth, answers)
    return _list_live_blocks(search, depth, live)


@inline
def _count_answers(search: Search, depth: int, answers: Array) -> None:
    for answer in answers:
        block, lane = divmod(np.int64(search.columns[answer]), LANES)
        buckets = count_lane(search, search.replies[block], lane, answers, 0)
        search.ceilings[depth, block, lane] = buckets - 1


@inline
def _list_live_blocks(search: Search, depth: int, inherited_blocks: Array) -> int:
    """Sort the blocks by their greatest ceiling, so that scans meet good guesses early."""
    tallies, peaks, top = search.tallies, search.candidates[depth], 0
    for i in range(len(inherited_blocks)):
        greatest = peak(load(search.ceilings[depth, inherited_blocks[i] & 0xFFFFFFFF]))
        peaks[i], top = greatest, max(top, greatest)
        tallies[greatest] += 1
    place = 0
    for ceiling in range(top, -1, -1):
        tallies[ceiling], place = place, place + tallies[ceiling]
    search.frames[depth].live = tallies[0]
    for i in range(len(inherited_blocks)):
        entry = np.int64(peaks[i]) << 32 | inherited_blocks[i] & 0xFFFFFFFF
        search.live[depth, tallies[peaks[i]]] = entry
        tallies[peaks[i]] += 1
    tallies[: top + 1] = 0
    return top


@inner
def list_candidates(search: Search, depth: int, answers: Array, score: int) -> int:
    """Fill `candidates` with the frame's guesses of this score, answers first; return how many."""
    found, ceilings, count = search.candidates[depth], search.ceilings[depth], 0
    for answer in answers:
        column = search.columns[answer]
        if ceilings[column // LANES, column % LANES] + 2 == score:
            found[count] = column
            count += 1
    for entry in search.live[depth, : search.frames[depth].live]:
        if entry >> 32 < score:
            break
        block = entry & 0xFFFFFFFF
        lanes = bits(load(ceilings[block]) == score)
        if lanes:
            for answer in answers:
                if search.columns[answer] // LANES == block:
                    lanes &= ~(1 << search.columns[answer] % LANES)
        while lanes:
            found[count] = block * LANES + lowest_bit(lanes)
            lanes &= lanes - 1
            count += 1
    return count
