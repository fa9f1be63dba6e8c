"""One-step measures of how guesses split a set of answers, and the best guess by each."""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.board import BLANK, Board, Level, aligned
from wordlab.kernels.clues import fitting_all
from wordlab.kernels.jit import Array, inline, inner, kernel, wide
from wordlab.kernels.lanes import LANES
from wordlab.kernels.machine import atomic_load, lowest_bit
from wordlab.kernels.replies import GREEN, empty_terms, reply_to, tabulate_terms, write_rows

# All integers, so that rounding never breaks a tie. `weight` sums a table over the bucket sizes.
MEASURES = np.dtype(
    [(name, np.int64) for name in ("squares", "weight", "largest", "buckets", "points")]
)
TILE_SCORE, EXPECTED_REMAINING, MINIMAX, ENTROPY, MOST_PARTS = range(5)
LOG_SCALE = 1 << 38
TOGETHER = 8  # lanes tallied in one pass


class Tally(NamedTuple):
    terms: Array
    rows: Array  # [i, lane]
    sizes: Array  # [lane % TOGETHER, reply]; all zero between uses
    met: Array
    weights: Array  # [bucket size]
    points: Array  # [reply]
    measures: Array  # [lane]


def entropy_weights(largest: int) -> Array:
    """m log2 m in fixed point. Logarithms are sums over prime factors, so that two splits of equal
    entropy, such as 4+1+1+1+1 and 2+2+2+2, have exactly equal weight."""
    logs = np.zeros(largest + 1, np.int64)
    for prime in range(2, largest + 1):
        if not logs[prime]:
            log, power = round(np.log2(prime) * LOG_SCALE), prime
            while power <= largest:
                logs[power::power] += log
                power *= prime
    return logs * np.arange(largest + 1)


def make_tally(board: Board, weights: Array) -> Tally:
    replies = np.arange(board.win + 1)
    return Tally(
        empty_terms(board),
        aligned((len(board.columns), LANES), board.letters.dtype),
        np.zeros((TOGETHER, len(replies)), np.int32),
        np.arange(len(replies) + 1),
        weights,
        np.sum([replies // 3**i % 3 for i in range(board.letters.shape[1])], axis=0),
        np.zeros(LANES, MEASURES),
    )


@inline
def _collect(tally: Tally, lane: int, sizes: Array, replies: Array, letters: Array) -> None:
    """Turn the sizes of these replies into the lane's measures, and clear them."""
    # A win has the code of the longest word, but is green only in the letters of the guess.
    points = 0
    for position in range(len(letters)):
        points -= GREEN * sizes[-1] * (letters[position, lane] == BLANK)
    squares = weight = largest = buckets = 0
    for i in range(len(replies)):
        reply = np.uint64(replies[i])
        size, sizes[reply] = wide(sizes[reply]), 0
        squares += size * size
        weight += tally.weights[np.uint64(size)]
        largest = max(largest, size)
        buckets += size > 0
        points += size * tally.points[reply]
    out = tally.measures[lane]
    out.squares, out.weight, out.largest = squares, weight, largest
    out.buckets, out.points = buckets, points


@inner
def _measure_block(board: Board, block: int, lanes: int, answers: Array, tally: Tally) -> None:
    write_rows(board, block, tally.terms, answers, tally.rows)
    rows, met, letters = tally.rows[: len(answers)], tally.met, board.letters[block]
    if len(answers) > 2 * board.win:  # most replies occur, so sweep them all
        for reply in range(len(met)):
            met[reply] = reply
        for first in range(0, LANES, TOGETHER):
            for i in range(len(rows)):
                for lane in range(TOGETHER):
                    tally.sizes[lane, rows[i, np.uint64(first + lane)]] += 1
            for lane in range(TOGETHER):
                _collect(tally, first + lane, tally.sizes[lane], met[:-1], letters)
        return
    sizes = tally.sizes[0]
    while lanes:
        lane, count = lowest_bit(lanes), 0
        lanes &= lanes - 1
        for i in range(len(rows)):
            reply = rows[i, lane]
            met[np.uint64(count)] = reply
            count += sizes[reply] == 0
            sizes[reply] += 1
        _collect(tally, lane, sizes, met[:count], letters)


@kernel
def _measure(board: Board, guesses: Array, answers: Array, tally: Tally, out: Array) -> None:
    start = 0
    while start < len(guesses):
        block, lanes, end = guesses[start] // LANES, 0, start
        while end < len(guesses) and guesses[end] // LANES == block:
            lanes |= 1 << guesses[end] % LANES
            end += 1
        tabulate_terms(board, block, tally.terms)
        _measure_block(board, block, lanes, answers, tally)
        for i in range(start, end):
            out[i] = tally.measures[guesses[i] % LANES]
        start = end


def measure(board: Board, guesses: Array, answers: Array, tally: Tally) -> Array:
    """The `MEASURES` of any guesses on any answers. Ascending guesses are quickest."""
    out = np.zeros(len(guesses), MEASURES)
    _measure(board, guesses.astype(np.int64), answers.astype(np.uint32), tally, out)
    return out


@inline
def _cost(measures: np.record, metric: int) -> int:
    if metric == TILE_SCORE:
        return int(-measures.points)
    if metric == EXPECTED_REMAINING:
        return int(measures.squares)
    if metric == MINIMAX:
        return int(measures.largest << 40 | measures.squares)
    return int(measures.weight if metric == ENTROPY else -measures.buckets)


@inner
def _perfect_answer(board: Board, answers: Array, tally: Tally) -> int:
    """The first answer that tells all the answers apart, or -1."""
    for candidate in answers[: board.win if len(answers) <= board.win else 0]:
        guess, count = wide(board.columns[candidate]), 0
        for answer in answers:
            reply = reply_to(board, guess, wide(answer))
            if tally.sizes[0, reply]:
                break
            tally.sizes[0, reply], tally.met[count] = 1, reply
            count += 1
        for reply in tally.met[:count]:
            tally.sizes[0, reply] = 0
        if count == len(answers):
            return guess
    return -1


@kernel
def _choose(
    board: Board, level: Level, clues: Array, metric: int, tally: Tally, best: Array, stop: Array
) -> None:
    """best[position] is the least cost so far, and its guess."""
    settled = np.iinfo(np.int64).min
    for position in range(len(best)):
        answers = level.answers[level.starts[position] : level.starts[position + 1]]
        # No guess beats a perfect answer by any score of bucket sizes, and it wins the ties.
        if metric != TILE_SCORE or len(answers) == 1:
            best[position, 1] = _perfect_answer(board, answers, tally)
            if best[position, 1] >= 0:
                best[position, 0] = settled
    for block in range(len(board.present)):
        if atomic_load(stop, 0):
            return
        tabulate_terms(board, block, tally.terms)
        for position in range(len(best)):
            if best[position, 0] == settled:
                continue
            answers = level.answers[level.starts[position] : level.starts[position + 1]]
            lanes = fitting_all(board.letters[block], clues[position], board.present[block])
            if lanes:
                _measure_block(board, block, lanes, answers, tally)
                _keep_best(board, block, lanes, answers, metric, tally.measures, best[position])


@inline
def _keep_best(
    board: Board, block: int, lanes: int, answers: Array, metric: int, measures: Array, best: Array
) -> None:
    possible = 0
    for answer in answers:
        column = wide(board.columns[answer])
        possible |= (column // LANES == block) << column % LANES
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        cost = 2 * _cost(measures[lane], metric) - (possible >> lane & 1)
        if cost < best[0] and measures[lane].buckets > 1:
            best[0], best[1] = cost, block * LANES + lane


def best_guesses(
    board: Board, level: Level, clues: Array, metric: int, tally: Tally, stop: Array
) -> Array:
    """For each position, the best guess that its clues allow. Ties go to a possible answer, and
    then to the lowest number. `tally` must hold the `entropy_weights`."""
    best = np.full((len(level.guesses), 2), np.iinfo(np.int64).max)
    _choose(board, level, clues, metric, tally, best, stop)
    return best[:, 1]


@kernel
def _bucket_sizes(board: Board, guesses: Array, answers: Array, tally: Tally, sizes: Array) -> None:
    for i in range(len(guesses)):
        block, count = guesses[i] // LANES, 0
        if i == 0 or block != guesses[i - 1] // LANES:
            tabulate_terms(board, block, tally.terms)
            write_rows(board, block, tally.terms, answers, tally.rows)
        for reply in tally.rows[: len(answers), guesses[i] % LANES]:
            tally.met[count] = reply
            count += tally.sizes[0, reply] == 0
            tally.sizes[0, reply] += 1
        for bucket in range(count):
            sizes[i, bucket], tally.sizes[0, tally.met[bucket]] = (
                tally.sizes[0, tally.met[bucket]],
                0,
            )


def bucket_sizes(board: Board, guesses: Array, answers: Array, tally: Tally) -> Array:
    """For each guess, its bucket sizes, largest first and padded with zeros."""
    sizes = np.zeros((len(guesses), min(len(answers), board.win + 1)), np.int32)
    _bucket_sizes(board, guesses.astype(np.int64), answers.astype(np.uint32), tally, sizes)
    return np.sort(sizes)[:, ::-1]
