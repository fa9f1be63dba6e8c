"""What the strategy `boards` works on.

Every board takes one guess that wins it. All other guesses are misses, so the strategy minimises
the expected number of misses.
"""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.jit import Array, view

SEARCHED_ANSWERS = 512  # no position with more, over all its boards, is searched
SHORTLIST = 16
SCREENED = 48  # the guesses that cannot win a board, and are estimated all the same
TIE = 1e-9
NEVER = 1e9

# A set of answers, which lie ascending in `State.answers`. `wins` marks the bucket of a win.
BUCKET = np.dtype(
    [("start", "i8"), ("size", "i8"), ("weight", "f8"), ("key", "i8"), ("wins", "?")], align=True
)
# One position of a line of play. Its buckets and their answers are stacked from the two tops.
FRAME = np.dtype(
    [
        ("open", "i8"),  # the number of boards
        ("weight", "f8"),  # of all its deals
        ("key", "i8"),
        ("guess", "i8"),  # the best so far
        ("top_bucket", "i8"),
        ("top_answer", "i8"),
    ]
)
ENTRY = np.dtype([("key", "i8"), ("misses", "f8"), ("guess", "i8")])
RANKED = np.dtype([("value", "f8"), ("guess", "i8")])
TALLY = np.dtype([("size", "i8"), ("weight", "f8"), ("heaviest", "f8"), ("place", "i8")])


class State(NamedTuple):
    # Shared between threads.
    by_block: Array  # replies, as [block, answer, lane]
    by_guess: Array  # and as [guess, answer]
    columns: Array  # [answer]: its number as a guess
    weights: Array  # [answer]
    keys: Array  # [answer]
    factors: Array  # [odds, term] of the estimate
    coefficients: Array  # [term]
    win: int
    # The line of play.
    frames: Array  # [depth]
    boards: Array  # [depth, board]: its bucket. Equal sets are neighbours
    firsts: Array  # [depth, board]: the first of its buckets after the guess in hand
    digits: Array  # [depth, board]: the one of those in the reply in hand
    buckets: Array
    answers: Array
    # Remembered. Results never depend on what these hold.
    table: Array  # of ENTRY
    counted: Array  # [slot, guess]: the number of buckets of a large set
    counted_keys: Array  # [slot]
    tried: Array  # hashes of the splits that a search has tried
    searches: Array  # [0]: how many have begun
    # Scratch.
    tallies: Array  # [reply]; all zero between uses
    met: Array
    sums: Array  # [term], or [board]
    products: Array  # [term]
    screen: Array  # [guess]
    screened: Array  # of RANKED
    shortlists: Array  # [0] for the root and [1] below it, of RANKED
    stop: Array


@view
def answers_of(state: State, bucket: np.record) -> Array:
    return state.answers[bucket.start : bucket.start + bucket.size]


@view
def boards_at(state: State, depth: int) -> Array:
    return state.boards[depth, : state.frames[depth].open]
