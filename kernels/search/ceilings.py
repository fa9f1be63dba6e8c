"""Upper bounds on the branches of each guess, which spare most of the counting.

A guess's branches are its buckets other than the win. All rules here rest on one fact: a guess
makes no more branches of a set than of any superset, because each branch of the set lies in its
own branch of the superset. The supersets used are the parent position, and the parent's answers
that share one trait, such as "has no E" (see `traits`).
"""

from typing import Any

from wordlab.kernels.clues import ANYTHING, fitting
from wordlab.kernels.jit import inline, inner
from wordlab.kernels.lanes import bits, least, load, peak
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.state import Search, block_of, live_blocks, peak_of


@inline
def inherited(search: Search, depth: int, block: int, traits: int) -> Any:
    """A block's ceilings on any subset of the frame whose answers all have these traits."""
    ceilings = load(search.ceilings[depth, block])
    while traits:
        ceilings = least(ceilings, load(search.trait_ceilings[depth, block, lowest_bit(traits)]))
        traits &= traits - 1
    return ceilings


@inline
def legal_lanes(search: Search, depth: int, block: int, lanes: int) -> int:
    """Those of the lanes that `search.clue` allows. Frame 0 has its clues applied already."""
    if lanes and depth and search.control[0].rule != ANYTHING:
        return lanes & fitting(search.letters[block], search.clue)
    return lanes


@inner
def next_block(
    search: Search, depth: int, place: int, traits: int, need: int
) -> tuple[int, int, int]:
    """From `place` on in the frame's live blocks, the first with legal guesses whose ceilings reach
    `need`. Returns the place after it, the block, and those lanes: none if no block has any."""
    live = live_blocks(search, depth)
    while place < len(live) and peak_of(live[place]) >= need:
        block = block_of(live[place])
        place += 1
        lanes = bits(inherited(search, depth, block, traits) >= need)
        lanes = legal_lanes(search, depth, block, lanes)
        if lanes:
            return place, block, lanes
    return place, 0, 0


@inline
def top_ceiling(search: Search, depth: int, traits: int) -> int:
    top = 0
    for entry in live_blocks(search, depth):
        if peak_of(entry) > top:
            top = max(top, peak(inherited(search, depth, block_of(entry), traits)))
    return top
