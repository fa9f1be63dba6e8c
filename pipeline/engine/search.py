"""The search in one process: positions in, totals and paths out."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np

from wordlab.engine.levels import Paths, grow, next_level, select
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.kernels.search.searcher import Branch as Branch
from wordlab.kernels.search.searcher import HaltedError, Outcome, Searcher, Space, TooDeepError
from wordlab.kernels.search.state import IMPOSSIBLE as IMPOSSIBLE
from wordlab.kernels.search.state import MAX_DEPTH, UNLIMITED
from wordlab.model.errors import InputError


class NoTreeError(Exception):
    """No tree meets the limit, or the bound asked for."""


class OutOfWorkError(Exception):
    """The search has spent its budget."""


class Solver:
    """This thread's search of a workspace. `limit` counts the guesses already made too.

    Use it inside `budget` or `attempt`, which turn the kernels' ways of stopping into ours.
    """

    def __init__(self, workspace: Workspace, table_bytes: int, limit: int | None) -> None:
        def build_space() -> Space:
            return Space(workspace.spellings, workspace.columns, table_bytes)

        def build_searcher() -> Searcher:
            return Searcher(workspace.shared("space", build_space), workspace.rule)

        self.workspace, self.limit = workspace, limit
        self.searcher = workspace.per_thread("searcher", build_searcher)
        self.searcher.watch(workspace.stop)

    @contextmanager
    def budget(self, work: int | None = None) -> Iterator[None]:
        """Allow this much work, a measure that is the same on every machine, or any amount."""
        self.searcher.allow(work)
        try:
            yield
        except HaltedError:
            self.workspace.check_stop()
            raise OutOfWorkError from None
        except TooDeepError:
            raise InputError(
                f"The search reached a game of over {MAX_DEPTH} guesses. Set a lower --max-guesses."
            ) from None
        finally:
            self.searcher.allow(None)

    @contextmanager
    def attempt(self, work: int | None) -> Iterator[None]:
        """A `budget` whose block is left quietly if the search cannot finish."""
        with suppress(OutOfWorkError), self.budget(work), suppress(TooDeepError):
            yield

    def enter(self, position: Level, width: int = 0) -> Searcher:
        history = list(zip(position.guesses[0].tolist(), position.replies[0].tolist(), strict=True))
        self.searcher.enter(position.answers, history, self._guesses_left(position), width)
        return self.searcher

    def least(self, position: Level, beta: int = IMPOSSIBLE, width: int = 0) -> Outcome:
        """The total with a guess that reaches it, or else a bound of at least `beta`."""
        return self.enter(position, width).solve(beta)

    def first_guess(self, position: Level, total: int) -> int:
        """The alphabetically first guess that reaches the position's least total."""
        guess = self.enter(position).solve(total + 1, alphabetical=True).guess
        assert guess is not None
        return guess

    def best_guess(self, position: Level, beta: int = IMPOSSIBLE, width: int = 0) -> int:
        """The alphabetically first optimal guess; under a `width`, just a good one."""
        total, guess = self.least(position, beta, width)
        if guess is None or total >= beta:
            raise NoTreeError
        return guess if width else self.first_guess(position, total)

    def paths(self, level: Level, beta: int = IMPOSSIBLE, width: int = 0) -> Paths:
        """The play of `best_guess` from these positions, whose totals must be below `beta`."""

        def choose(level: Level) -> Array:
            guesses = self.workspace.columns[level.answers[level.starts[:-1]]]
            sizes = np.diff(level.starts)
            if min(sizes.max(), 2) > self._guesses_left(level):
                raise NoTreeError
            for index in np.flatnonzero(sizes > 2).tolist():  # of one or two, play the first
                guesses[index] = self.best_guess(select(level, index), beta, width)
            return guesses

        paths = grow(self.workspace, level, choose).tolist()
        return [[guess for guess in path if guess >= 0] for path in paths]

    def opener_paths(self, position: Level, opener: int, width: int = 0) -> Paths:
        level = next_level(self.workspace, position, np.array([opener]))
        rest = self.paths(level, width=width) if len(level.answers) else []
        won = [[opener]] * (len(position.answers) - len(rest))
        return won + [[opener, *path] for path in rest]

    def _guesses_left(self, level: Level) -> int:
        return UNLIMITED if self.limit is None else self.limit - level.guesses.shape[1]
