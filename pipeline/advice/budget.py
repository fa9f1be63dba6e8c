"""The search of one position, within budgets that count work and so are repeatable."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wordlab.advice.rating import Rating
from wordlab.engine.search import NoTreeError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level, reply_type
from wordlab.kernels.search.searcher import HaltedError, Searcher, TooDeepError
from wordlab.kernels.search.state import IMPOSSIBLE
from wordlab.model.game import Game

SECOND = 600_000  # about this much work takes a second, with rows of `USUAL_ROW_BYTES`
USUAL_ROW_BYTES = 15_000
TABLE_BYTES = 32 << 20
MOST_MATRIX_BYTES = 512 << 20
MOST_PROVABLE_BYTES = 20_000_000  # no proof on a larger matrix is quick, so none is tried


def row_bytes(game: Game) -> int:
    return len(game.guesses) * reply_type(game.length).itemsize


def is_searchable(game: Game) -> bool:
    return row_bytes(game) * len(game.answers) <= MOST_MATRIX_BYTES


def is_provable(game: Game) -> bool:
    return row_bytes(game) * len(game.answers) <= MOST_PROVABLE_BYTES


@contextmanager
def within(solver: Solver, work: int | None) -> Iterator[None]:
    """Leave the block quietly once the work is spent. Longer rows cost more, so they get less."""
    share = min(1, USUAL_ROW_BYTES / row_bytes(solver.workspace.game))
    solver.searcher.allow(None if work is None else int(work * share))
    with suppress(HaltedError, TooDeepError):
        yield
    solver.workspace.check_stop()


def prove(solver: Solver, level: Level) -> Rating | None:
    """The alphabetically first optimal guess, or None if that takes too long to find."""
    game, guess = solver.workspace.game, None
    if not is_provable(game):
        return None
    with within(solver, SECOND):
        searcher = solver.enter(level)
        total, guess = searcher.solve()
        if guess is None:
            raise NoTreeError
    if guess is None:
        return None
    with within(solver, SECOND // 2):  # failing this, the guess in hand is as good
        guess = searcher.solve(total + 1, alphabetical=True).guess
    assert guess is not None
    with within(solver, SECOND):
        return rate(solver.enter(level), solver.workspace, game.guesses[guess])
    return None


def rate(
    searcher: Searcher, workspace: Workspace, guess: str, beta: int = IMPOSSIBLE, exact: bool = True
) -> Rating | None:
    """None unless the total is below `beta`. It is not `exact` if the search was narrowed."""
    bound = searcher.bound_opener(workspace.guess_number(guess), beta)
    total = bound if bound >= beta else searcher.finish_opener(bound, beta)
    if total >= beta:
        return None
    branches = {branch.reply: branch.total for branch in searcher.branches()}
    return Rating(guess, total, exact, branches)
