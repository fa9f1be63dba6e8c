"""Upper bounds on the branches of each guess, which spare most of the counting.

A guess's branches are its buckets other than the win. All rules here rest on one fact: a guess
makes no more branches of a set than of any superset, because each branch of the set lies in its
own branch of the superset. The supersets used are the parent position, and the parent's answers
that share one trait, such as "has no E".
"""

from typing import Any

import numpy as np

from wordlab.kernels.board import BLANK
from wordlab.kernels.clues import ANYTHING, fitting
from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES, bits, least, load, spread, store, zeros
from wordlab.kernels.machine import lowest_bit
from wordlab.kernels.search.state import TRAITS, Search, halted


def answer_traits(spellings: Array) -> Array:
    """For each answer, a set of traits: for each common symbol, having it or lacking it."""
    traits = np.zeros(len(spellings), np.uint64)
    for i, symbol in enumerate(common_symbols(spellings)[: TRAITS // 2]):
        traits |= np.where((spellings == symbol).any(axis=1), np.uint64(1), np.uint64(2)) << 2 * i
    return traits.view(np.int64)


def common_symbols(spellings: Array) -> Array:
    symbols, counts = np.unique(spellings[spellings != BLANK], return_counts=True)
    return symbols[np.argsort(-counts, kind="stable")]


@inline
def shared_traits(search: Search, answers: Array) -> int:
    traits = -1
    for answer in answers:
        traits &= search.traits[answer]
    return traits


@inline
def new_traits(search: Search, depth: int, answers: Array) -> int:
    """The tabulated traits that these answers share, and the rest of the frame does not."""
    frame = search.frames[depth]
    return shared_traits(search, answers) & ~frame.traits if frame.tabulated else 0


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
def tabulate_traits(search: Search, depth: int, answers: Array) -> None:
    """For each guess and trait, count the buckets in which some answer has the trait."""
    frame, found, met = search.frames[depth], search.tallies, search.sorting
    wanted = 0
    for answer in answers:
        wanted |= search.traits[answer] & ~frame.traits
    for i in range(frame.live):
        if halted(search):
            return
        block = search.live[depth, i] & 0xFFFFFFFF
        lanes = bits(load(search.ceilings[depth, block]) != 0)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            column, buckets = search.replies[block, :, lane], 0
            for answer in answers:
                reply = column[answer]
                met[np.uint64(buckets)] = reply
                buckets += found[reply] == 0
                found[reply] |= search.traits[answer]
            counts = zeros(search.rows)  # a lane for each trait
            for reply in met[:buckets]:
                counts -= spread(found[reply], search.rows)
                found[reply] = 0
            store(search.rows[lane], counts)
        _transpose(search.rows, search.trait_ceilings[depth, block], wanted)
    frame.tabulated = True


@inline
def _transpose(by_lane: Array, by_trait: Array, traits: int) -> None:
    while traits:
        trait = lowest_bit(traits)
        traits &= traits - 1
        for lane in range(LANES):
            by_trait[trait, lane] = by_lane[lane, trait]
