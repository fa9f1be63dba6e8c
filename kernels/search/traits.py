"""Traits, such as "has no E", and the buckets that guesses make of the answers with each.

One reply gives all the answers in its bucket several traits in common. So a table that is made once
for a position gives `ceilings` a small superset of every bucket of every guess there.
"""

import numpy as np

from wordlab.kernels.board import BLANK
from wordlab.kernels.jit import Array, inline, inner
from wordlab.kernels.lanes import LANES, bits, load, spread, store, zeros
from wordlab.kernels.machine import lowest_bit, prefetch
from wordlab.kernels.search.state import TRAITS, Search, block_of, halted, live_blocks

HAS = 0x5555555555555555  # even traits are "has the symbol", and odd ones "lacks it"


def traits_of(spellings: Array, symbols: Array) -> Array:
    """For each word, a set of traits: for each of the first symbols, having it or lacking it."""
    traits = np.zeros(len(spellings), np.uint64)
    for i, symbol in enumerate(symbols[: TRAITS // 2]):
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
def any_traits(search: Search, answers: Array) -> int:
    traits = 0
    for answer in answers:
        traits |= search.traits[answer]
    return traits


@inline
def new_traits(search: Search, depth: int, answers: Array) -> int:
    """The tabulated traits that these answers share, and the rest of the frame does not."""
    frame = search.frames[depth]
    return shared_traits(search, answers) & ~frame.traits if frame.tabulated else 0


@inner
def tabulate_traits(search: Search, depth: int, answers: Array) -> None:
    """Fill the frame's `trait_ceilings`, and lower its own ceilings to the buckets found.

    A bucket whose answers all have a trait is a subset of the frame's answers with that trait, so
    no guess makes more branches of it than are counted here.
    """
    frame, live = search.frames[depth], live_blocks(search, depth)
    wanted = any_traits(search, answers) & ~frame.traits
    for i in range(len(live)):
        if halted(search):
            return
        block, later = block_of(live[i]), search.replies[block_of(live[min(i + 1, len(live) - 1)])]
        for answer in answers[:256]:
            prefetch(later[answer], 0)
        ceilings = search.ceilings[depth, block]
        lanes = bits(load(ceilings) != 0)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            ceilings[lane] = min(ceilings[lane], _count_by_trait(search, block, lane, answers))
        _transpose(search.rows, search.trait_ceilings[depth, block], wanted)
    frame.tabulated = True


@inline
def _count_by_trait(search: Search, block: int, lane: int, answers: Array) -> int:
    """Returns the guess's buckets. rows[lane, trait] counts those with an answer of the trait."""
    column, traits = search.replies[block, :, lane], search.traits
    found, met, buckets = search.tallies, search.sorting, 0
    if len(answers) > 2 * len(found):  # looking at every reply afterwards is quicker than listing
        for answer in answers:
            found[column[answer]] |= traits[answer]
        for reply in range(len(found)):
            met[np.uint64(buckets)] = reply
            buckets += found[reply] != 0
    else:
        for answer in answers:
            met[np.uint64(buckets)] = column[answer]
            buckets += found[column[answer]] == 0
            found[column[answer]] |= traits[answer]
    counts = zeros(column)
    for i in range(buckets):
        counts -= spread(found[np.uint64(met[i])], column)
        found[np.uint64(met[i])] = 0
    store(search.rows[lane], counts)
    return buckets


@inline
def _transpose(by_lane: Array, by_trait: Array, traits: int) -> None:
    while traits:
        trait = lowest_bit(traits)
        traits &= traits - 1
        for lane in range(LANES):
            by_trait[trait, lane] = by_lane[lane, trait]
