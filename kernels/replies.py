"""Reply codes: the sum of tile × 3^position, with grey 0, yellow 1 and green 2.

The tiles on one symbol depend only on where the guess and the answer hold that symbol. So a reply
is a sum of one term for each placement of the answer. A game has a few hundred placements, and
with their terms tabulated a block of 64 replies costs one vector addition a letter.
"""

from collections.abc import Sequence

import numpy as np

from wordlab.kernels.board import BLANK, Board, aligned
from wordlab.kernels.jit import Array, inline, inner, kernel, wide
from wordlab.kernels.lanes import LANES, load, store, zeros
from wordlab.kernels.machine import count_bits

GREY, YELLOW, GREEN = 0, 1, 2


def empty_terms(board: Board) -> Array:
    return aligned((len(board.placements), LANES), board.letters.dtype)


@inner
def tabulate_terms(board: Board, block: int, terms: Array) -> None:
    """For each placement, what its symbol adds to the reply of each guess in the block."""
    letters = board.letters[block]
    for placement in range(len(terms)):
        symbol, positions = board.placements[placement, 0], board.placements[placement, 1]
        term = zeros(terms)
        spare = zeros(terms) + count_bits(positions)
        for tile in (GREEN, YELLOW):
            power = 1
            for position in range(len(letters)):
                if (positions >> position & 1) == (tile == GREEN):
                    coloured = (load(letters[position]) == symbol) & (spare != 0)
                    term += coloured & tile * power
                    spare += coloured  # all ones is minus one
                power *= 3
        store(terms[placement], term)


@inline
def write_rows(board: Board, block: int, terms: Array, answers: Array, rows: Array) -> None:
    """rows[i, lane] becomes the reply of the block's guess in that lane to answers[i]."""
    for i in range(len(answers)):
        answer = answers[i]
        parts = board.parts[answer]
        row = load(terms[parts[0]]) + load(terms[parts[1]])
        for part in range(2, len(parts)):
            row += load(terms[parts[part]])
        store(rows[i], row)
        column = board.columns[answer]
        if column // LANES == block:
            rows[i, column % LANES] = board.win


@kernel
def _fill_matrix(board: Board, first: int, answers: Array, terms: Array, matrix: Array) -> None:
    for i in range(len(matrix)):
        tabulate_terms(board, first + i, terms)
        write_rows(board, first + i, terms, answers, matrix[i])


def reply_matrix(board: Board, blocks: range, out: Array | None = None) -> Array:
    """The replies of some blocks of guesses to every answer, as [block, answer, lane]."""
    answers = np.arange(len(board.columns), dtype=np.uint32)
    if out is None:
        out = aligned((len(blocks), len(answers), LANES), board.letters.dtype)
    _fill_matrix(board, blocks.start, answers, empty_terms(board), out)
    return out


@inline
def letter(letters: Array, word: int, position: int) -> int:
    return int(letters[word // LANES, position, word % LANES])


@inner
def reply_to(board: Board, guess: int, answer: int) -> int:
    """One reply, for callers that need too few to fill a block."""
    word, length = wide(board.columns[answer]), board.letters.shape[1]
    if word == guess:
        return board.win
    played = board.letters[guess // LANES, :, guess % LANES]
    hidden = board.letters[word // LANES, :, word % LANES]
    greens = 0
    for position in range(length):
        greens |= (played[position] == hidden[position]) << position
    reply, power, used = 0, 1, greens
    for position in range(length):
        if played[position] == BLANK:
            break
        if greens >> position & 1:
            reply += GREEN * power
        else:
            copies = 0
            for other in range(length):
                copies |= (played[position] == hidden[other]) << other
            copies &= ~used
            used |= copies & -copies
            reply += YELLOW * power * (copies != 0)
        power *= 3
    return reply


@kernel
def _fill_pairs(board: Board, guesses: Array, answers: Array, replies: Array) -> None:
    for i in range(len(replies)):
        replies[i] = reply_to(board, guesses[i], answers[i])


def pair_replies(board: Board, guesses: Array, answers: Array) -> Array:
    """The reply of guesses[i] to answers[i]."""
    replies = np.empty(len(answers), np.int64)
    _fill_pairs(board, guesses.astype(np.int64), answers.astype(np.int64), replies)
    return replies


def grouped_by_replies(board: Board, guesses: Sequence[int], answers: Array) -> tuple[Array, Array]:
    """The answers, with those together that give all the guesses the same replies, and the bounds
    of those groups. Larger groups come first, and each keeps its order."""
    groups = np.zeros(len(answers), np.int64)
    for guess in guesses:
        replies = pair_replies(board, np.full(len(answers), guess), answers)
        groups = np.unique(groups * (board.win + 1) + replies, return_inverse=True)[1]
    sizes = np.bincount(groups)
    order = np.lexsort([groups, -sizes[groups]])
    return answers[order].astype(np.uint32), np.append(0, np.cumsum(-np.sort(-sizes)))


@kernel
def _fill_by_guess(
    board: Board, first: int, answers: Array, terms: Array, rows: Array, out: Array
) -> None:
    last = first + len(out)
    for block in range(first // LANES, (last - 1) // LANES + 1):
        tabulate_terms(board, block, terms)
        for start in range(0, len(answers), len(rows)):
            some = answers[start : start + len(rows)]
            write_rows(board, block, terms, some, rows)
            for guess in range(max(first, block * LANES), min(last, (block + 1) * LANES)):
                target, column = out[guess - first, start:], rows[:, guess % LANES]
                for i in range(len(some)):
                    target[i] = column[i]


def replies_by_guess(board: Board, guesses: range) -> Array:
    """The replies of some guesses as [guess, answer], in little more memory than the result."""
    answers = np.arange(len(board.columns), dtype=np.uint32)
    rows = aligned((256, LANES), board.letters.dtype)
    out = np.empty((len(guesses), len(answers)), np.int32)
    _fill_by_guess(board, guesses.start, answers, empty_terms(board), rows, out)
    return out
