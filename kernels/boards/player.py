"""The strategy `boards`. Guesses and answers are numbered as in the lists given."""

from typing import NamedTuple

import numpy as np

from wordlab.kernels.board import Board, aligned
from wordlab.kernels.boards import state as layout
from wordlab.kernels.boards.batch import WON, Batch, answer_keys
from wordlab.kernels.boards.endgame import GREEDY, OPTIMAL, play_out
from wordlab.kernels.boards.estimate import TERMS, estimate, factor_table
from wordlab.kernels.boards.frames import enter, extent, known_answer
from wordlab.kernels.boards.shortlist import make_shortlist
from wordlab.kernels.boards.state import NEVER, SEARCHED_ANSWERS, TIE, State
from wordlab.kernels.by_address import by_address
from wordlab.kernels.jit import Array, inline, inner, kernel, wide
from wordlab.kernels.lanes import LANES
from wordlab.kernels.machine import atomic_load
from wordlab.kernels.replies import reply_matrix

MAX_BOARDS = 32
TABLE_ENTRIES, TRIED_ENTRIES, COUNTED_BYTES = 1 << 20, 1 << 16, 32 << 20
ESTIMATED = -1  # a manner, beside those of `endgame`
VERDICT = np.dtype([("guess", "i8"), ("misses", "f8"), ("manner", "i8")])


class Effort(NamedTuple):
    deals: int  # a position of at most so many has its shortlist played out
    solved: int = 10  # one with at most so many answers in doubt is solved
    margin: float = 0.2  # how far a guess's estimate may trail the best, to be played out


@inner
def _set_root(state: State, batch: Batch, position: int) -> None:
    frame, level, count, top, last = state.frames[0], batch.level, 0, 0, WON
    for one in batch.boards[position]:
        if one == WON:
            continue
        bucket = state.buckets[count]
        if one == last:
            state.buckets[count] = state.buckets[count - 1]
        else:
            bucket.start, bucket.weight, bucket.key, bucket.wins = top, 0.0, 0, False
            for answer in level.answers[level.starts[one] : level.starts[one + 1]]:
                state.answers[top], top = answer, top + 1
                bucket.weight += state.weights[answer]
                bucket.key += state.keys[answer]
            bucket["size"] = top - bucket.start
        state.digits[0, count], count, last = count, count + 1, one
    frame.top_bucket, frame.top_answer = count, top
    enter(state, wide(0), state.digits[0, :count])


@inline
def _manner(state: State, effort: Effort) -> int:
    answers, deals = extent(state, wide(0))
    if answers <= effort.solved:
        return OPTIMAL
    return GREEDY if deals <= effort.deals and answers <= SEARCHED_ANSWERS else ESTIMATED


@inline
def _rate(state: State, manner: int, guess: int, beta: float) -> float:
    if manner == ESTIMATED:
        return estimate(state, wide(0), guess)
    return play_out(state, wide(0), manner, guess, beta)


@inner
def _choose(state: State, effort: Effort, manner: int) -> tuple[int, float]:
    root, ranking, best = wide(0), state.shortlists[0], NEVER
    choice = known_answer(state, root)
    if manner == OPTIMAL or choice >= 0:
        best = _rate(state, manner, choice, best)
        return (choice if choice >= 0 else state.frames[0].guess), best
    make_shortlist(state, root, ranking, effort.margin)
    if manner == ESTIMATED:
        return ranking[0].guess, ranking[0].value
    for place in range(len(ranking)):
        if ranking[place].value > ranking[0].value + effort.margin or atomic_load(state.stop, 0):
            break
        misses = _rate(state, manner, ranking[place].guess, best - TIE)
        if misses < best - TIE:
            choice, best = ranking[place].guess, misses
    return choice, best


@kernel
def _judge(state: State, batch: Batch, effort: Effort, lists: bool, verdicts: Array) -> None:
    """Rate each verdict's guess, after choosing one where it is -1. The one way in, because each
    entry point would compile its own copy of the search."""
    for position in range(len(verdicts)):
        _set_root(state, batch, position)
        verdict = verdicts[position]
        verdict.manner = _manner(state, effort)
        if atomic_load(state.stop, 0):
            return
        if lists:
            make_shortlist(state, wide(0), state.shortlists[0], NEVER)
        elif verdict.guess >= 0:
            verdict.misses = _rate(state, verdict.manner, verdict.guess, NEVER)
            if verdict.misses >= NEVER:  # it tells nothing, so the position comes round again
                verdict.misses = 1 + _choose(state, effort, verdict.manner)[1]
        else:
            verdict.guess, verdict.misses = _choose(state, effort, verdict.manner)


class Replies:
    """What the threads of a process share: every reply, laid out both ways."""

    def __init__(self, board: Board) -> None:
        self.board, guesses = board, int(np.unpackbits(board.present.view(np.uint8)).sum())
        self.by_block = reply_matrix(board, range(len(board.present)))
        by_guess = np.ascontiguousarray(self.by_block.transpose(0, 2, 1))
        self.by_guess = by_guess.reshape(-1, len(board.columns))[:guesses]


class Player:
    """One thread's player. Its choice depends on the answers left and on nothing else."""

    def __init__(self, replies: Replies) -> None:
        board, lanes = replies.board, len(replies.by_block) * LANES
        # Each guess of a line wins a board or rules out an answer, but for one that is given.
        depth = SEARCHED_ANSWERS + MAX_BOARDS + 3
        room = depth * depth + len(board.columns)
        slots = max(2, min(COUNTED_BYTES // (lanes * replies.by_block.itemsize), 4096))
        state = State(
            by_block=replies.by_block,
            by_guess=replies.by_guess,
            columns=board.columns.astype(np.int64),
            weights=board.weights.astype(np.float64),
            keys=answer_keys(len(board.columns)),
            factors=factor_table(),
            coefficients=TERMS[:, 0].copy(),
            win=board.win,
            frames=np.zeros(depth, layout.FRAME),
            boards=np.zeros((depth, MAX_BOARDS), np.int64),
            firsts=np.zeros((depth, MAX_BOARDS + 1), np.int64),
            digits=np.zeros((depth, MAX_BOARDS), np.int64),
            buckets=np.zeros(room, layout.BUCKET),
            answers=np.zeros(room, np.uint32),
            table=np.zeros(TABLE_ENTRIES, layout.ENTRY),
            counted=aligned((slots, lanes), replies.by_block.dtype),
            counted_keys=np.zeros(slots, np.int64),
            tried=np.zeros(TRIED_ENTRIES, np.int64),
            searches=np.zeros(1, np.int64),
            tallies=np.zeros(board.win + 1, layout.TALLY),
            met=np.zeros(board.win + 2, np.int64),
            sums=np.zeros(MAX_BOARDS + 1),
            products=np.zeros(len(TERMS)),
            screen=np.zeros(len(replies.by_guess), np.float32),
            screened=np.zeros(layout.SCREENED, layout.RANKED),
            shortlists=np.zeros((2, layout.SHORTLIST), layout.RANKED),
            stop=np.zeros(1, np.int64),
        )
        self._state = by_address(state)

    def judge(self, batch: Batch, effort: Effort, stop: Array, guesses: Array | int = -1) -> Array:
        """A VERDICT for each position: on the guess given, or else on the player's own. Boards with
        the same answers must be neighbours, and have the same place in the level."""
        verdicts = np.zeros(len(batch.boards), VERDICT)
        verdicts["guess"] = guesses
        _judge(self._state._replace(stop=stop), batch, effort, False, verdicts)
        return verdicts

    def shortlist(self, position: Batch, effort: Effort) -> Array:
        """The guesses with the best estimates, in a batch of one."""
        _judge(self._state, position, effort, True, np.zeros(1, VERDICT))
        guesses: Array = self._state.shortlists[0]["guess"]
        return guesses[guesses >= 0]
