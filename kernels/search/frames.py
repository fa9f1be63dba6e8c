"""Opening a position: which guesses are worth trying, and in what order."""

from wordlab.kernels.jit import Array, inline, inner, wide
from wordlab.kernels.lanes import LANES, bits, least, load, peak, spread, store
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.ceilings import inherited, legal_lanes, next_block
from wordlab.kernels.search.counting import count_block, count_lane
from wordlab.kernels.search.legality import inherit_rule
from wordlab.kernels.search.state import (
    Search,
    answers_of,
    block_of,
    halted,
    live_blocks,
    live_entry,
    peak_of,
)
from wordlab.kernels.search.traits import new_traits, shared_traits


@inner
def open_frame(search: Search, parent: int, index: int, need: int) -> int:
    """Make bucket `index` of frame `parent` the next frame. Returns its greatest ceiling.

    Every guess that scores `need` or more gets its exact branches as its ceiling. A guess that
    leaves all the answers in one branch is dropped: it does the same further down, and a tree that
    plays it is improved by leaving it out, which in any mode only makes more guesses legal.
    """
    depth, bucket = parent + 1, search.buckets[parent, index]
    frame, answers = search.frames[depth], answers_of(search, parent, bucket)
    search.control[0].work += bucket.size
    frame.bucket, frame.traits, frame.tabulated = index, shared_traits(search, answers), False
    inherit_rule(search, parent, bucket.reply)
    traits = new_traits(search, parent, answers)
    for entry in live_blocks(search, parent):
        block, most = block_of(entry), min(bucket.size, peak_of(entry))
        ceilings = least(inherited(search, parent, block, traits), most)
        search.refuted[depth, block] = 0
        usable = legal_lanes(search, parent, block, bits(ceilings >= 2))
        store(search.ceilings[depth, block], ceilings & spread(usable, search.rows))
    _count_guesses(search, parent, answers, traits, need)
    _count_answers(search, parent, answers, need)
    return sort_blocks(search, depth)


@inline
def _count_guesses(search: Search, parent: int, answers: Array, traits: int, need: int) -> None:
    place, block, lanes = next_block(search, parent, wide(0), traits, need)
    while lanes and need <= len(answers) and not halted(search):
        place, upcoming, upcoming_lanes = next_block(search, parent, place, traits, need)
        counts = count_block(search, block, lanes, answers, need, upcoming)
        row = search.ceilings[parent + 1, block]
        ceilings = least(load(row), counts | spread(~lanes, search.rows))
        store(row, ceilings & (ceilings >= 2))
        block, lanes = upcoming, upcoming_lanes


@inline
def _count_answers(search: Search, parent: int, answers: Array, need: int) -> None:
    """An answer's win is not a branch, and it is of use even with only one branch."""
    for answer in answers:
        block, lane = divmod(wide(search.columns[answer]), LANES)
        branches = wide(search.ceilings[parent, block, lane])
        if branches + 2 >= need and not halted(search):
            branches = count_lane(search, block, lane, answers, wide(0)) - 1
        search.ceilings[parent + 1, block, lane] = branches


@inner
def sort_blocks(search: Search, depth: int) -> int:
    """Sort the frame's live blocks, so that scans meet good guesses early. Returns the peak."""
    tallies, peaks, top = search.tallies, search.candidates[depth], 0
    blocks = live_blocks(search, depth - 1)
    for i in range(len(blocks)):
        greatest = peak(load(search.ceilings[depth, block_of(blocks[i])]))
        peaks[i], top = greatest, max(top, greatest)
        tallies[greatest] += 1
    place = 0
    for ceiling in range(top, -1, -1):
        tallies[ceiling], place = place, place + tallies[ceiling]
    search.frames[depth].live = tallies[0]
    for i in range(len(blocks)):
        search.live[depth, tallies[peaks[i]]] = live_entry(block_of(blocks[i]), wide(peaks[i]))
        tallies[peaks[i]] += 1
    tallies[: top + 1] = 0
    return top


@inner
def list_candidates(search: Search, depth: int, answers: Array, score: int) -> int:
    """Fill `candidates` with the frame's guesses of this score, answers first; return how many.

    Below the frame's `need` a ceiling may overstate a score. The search never asks for those
    scores, since their `score_bound` reaches its beta.
    """
    found, ceilings, count = search.candidates[depth], search.ceilings[depth], 0
    for answer in answers:
        column = search.columns[answer]
        if ceilings[column // LANES, column % LANES] + 2 == score:
            found[count] = column
            count += 1
    for entry in live_blocks(search, depth):
        if peak_of(entry) < score:
            break
        block = block_of(entry)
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
