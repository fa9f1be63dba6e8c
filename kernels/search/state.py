"""What the search reads and writes. Everything is allocated once, before it starts."""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.board import SYMBOLS, Board, aligned
from wordlab.kernels.clues import CLUE_ROW
from wordlab.kernels.jit import Array, inline, view
from wordlab.kernels.lanes import LANES
from wordlab.kernels.machine import atomic_load

IMPOSSIBLE = 1 << 30  # the total of a position that cannot be won within the limit
UNLIMITED = 1 << 20  # guesses left when there is no limit: more than any game has answers
MAX_DEPTH = 256
TRAITS = 64
TRAIT_DEPTH = 4  # frames this deep or deeper are too small to repay a table of traits

# How much is known of a bucket's total.
BOUNDED, SCANNED, SOLVED = range(3)


def _record(*names: str) -> np.dtype:
    return np.dtype([(name, np.int64) for name in names])


# A position that the guess in hand leads to.
BUCKET = _record(
    "start",  # where its answers lie in `Search.answers[depth]`
    "size",
    "reply",
    "left",  # guesses still allowed
    "total",  # a lower bound, and exact once `SOLVED`
    "stage",
    "choice",  # once `SOLVED`, a guess that reaches the total
    "key0",
    "key1",
)

# A position whose guesses are being tried.
FRAME = _record(
    "bucket",  # which bucket of the frame above this is
    "guess",  # the guess in hand
    "buckets",  # how many of its buckets hold three answers or more
    "live",  # how many blocks hold a guess that is still of use
    "traits",  # those that all its answers share
    "tabulated",  # whether `Search.trait_ceilings[depth]` is filled in
    "rule0",  # the key of the rule that says which guesses are legal
    "rule1",
)

CONTROL = _record(
    "rule",  # the mode, as a rule of `clues`
    "width",  # guesses tried in a position; 0 tries all, and nothing else is a proof
    "nodes",  # guesses tried so far
    "work",  # the same and the scans, each weighted by its answers
    "budget",  # the search halts when `work` passes this
    "too_deep",
    "stamp",
)


class Search(NamedTuple):
    # Shared by all threads.
    replies: Array  # [block, answer, lane]
    letters: Array  # [block, position, lane]
    columns: Array  # [answer]: its number as a guess
    ranks: Array  # [guess]: its place in the alphabet
    keys: Array  # [answer]: 128 random bits
    traits: Array  # [answer]: a set of traits
    table: Array
    # One thread's own, by depth.
    frames: Array
    answers: Array  # [depth]: the frame's answers, grouped by their reply to the guess in hand
    buckets: Array  # [depth, i], largest first
    ceilings: Array  # [depth, block, lane]: at least the guess's branches; 0 if it is of no use
    live: Array  # [depth, i]: greatest ceiling << 32 | block, greatest first
    trait_ceilings: Array  # [depth, block, trait, lane]
    candidates: Array  # [depth, i]
    facts: Array  # [depth]: see `legality`
    # One thread's own, and overwritten freely.
    control: Array
    stop: Array
    clue: Array
    rows: Array  # [i, lane]
    stamps: Array  # [reply]
    tallies: Array  # [reply]; all zero between uses
    sorting: Array


@inline
def halted(search: Search) -> bool:
    """Once this holds, values mean nothing, and nothing more may enter the table."""
    control = search.control[0]
    stopped = atomic_load(search.stop, 0) != 0
    return bool(stopped | (control.work > control.budget) | (control.too_deep != 0))


@view
def answers_of(search: Search, depth: int, bucket: np.record) -> Array:
    return search.answers[depth, bucket.start : bucket.start + bucket.size]


def thread_arrays(board: Board) -> dict[str, Array]:
    """The fields of `Search` that one thread owns. Memory is only used as depths are reached."""
    blocks, length, _ = board.letters.shape
    answers, replies, dtype = len(board.columns), board.win + 1, board.letters.dtype
    depths = min(answers, MAX_DEPTH) + 2
    return {
        "frames": np.zeros(depths, FRAME),
        "answers": np.zeros((depths, answers), np.uint32),
        "buckets": np.zeros((depths, min(answers // 3 + 1, replies)), BUCKET),
        "ceilings": aligned((depths, blocks, LANES), dtype),
        "live": np.zeros((depths, blocks), np.int64),
        "trait_ceilings": aligned((TRAIT_DEPTH, blocks, TRAITS, LANES), dtype),
        "candidates": np.zeros((depths, blocks * LANES), np.uint32),
        "facts": np.zeros((depths, SYMBOLS + length), np.uint8),
        "control": np.zeros(1, CONTROL),
        "stop": np.zeros(1, np.int64),
        "clue": np.zeros(length, CLUE_ROW),
        "rows": aligned((4 * LANES, LANES), dtype),
        "stamps": np.zeros(replies, np.int64),
        "tallies": np.zeros(replies, np.int64),
        "sorting": np.zeros(replies + 1, np.int64),
    }
