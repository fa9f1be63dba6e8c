"""Optimal play in one process: the search, given a workspace and its positions."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from wordlab.engine.levels import grow, next_level, select
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.kernels.search.searcher import HaltedError, Searcher, Space, TooDeepError
from wordlab.kernels.search.state import IMPOSSIBLE, MAX_DEPTH, UNLIMITED
from wordlab.model.errors import InputError

Paths = list[list[int]]  # for each answer, the guesses that end in it


class NoTreeError(Exception):
    """No tree meets the limit, or the bound asked for."""


class Solver:
    """This thread's search of a workspace. `limit` counts the guesses already made too."""

    def __init__(self, workspace: Workspace, table_bytes: int, limit: int | None) -> None:
        def build_space() -> Space:
            return Space(workspace.spellings, workspace.columns, table_bytes)

        def build_searcher() -> Searcher:
            return Searcher(workspace.shared("space", build_space), workspace.rule)

        self.workspace, self.limit = workspace, limit
        self.searcher = workspace.per_thread("searcher", build_searcher)
        self.searcher.watch(workspace.stop)
        self.searcher.allow(None)

    def enter(self, position: Level, width: int = 0) -> Searcher:
        history = list(zip(position.guesses[0].tolist(), position.replies[0].tolist(), strict=True))
        left = UNLIMITED if self.limit is None else self.limit - len(history)
        self.searcher.enter(position.answers, history, left, width)
        return self.searcher

    def best_guess(self, position: Level, beta: int = IMPOSSIBLE, width: int = 0) -> int:
        """The alphabetically first optimal guess; under a `width`, just a good one."""
        searcher = self.enter(position, width)
        total, guess = searcher.solve(beta)
        if guess is None or total >= beta:
            raise NoTreeError
        if width:
            return guess
        first = searcher.solve(total + 1, alphabetical=True).guess
        assert first is not None
        return first

    def tree(self, level: Level, beta: int = IMPOSSIBLE, width: int = 0) -> Paths:
        """The paths of `best_guess` from these positions, whose totals must be below `beta`."""

        def choose(level: Level) -> Array:
            guesses = self.workspace.columns[level.answers[level.starts[:-1]]]
            sizes = np.diff(level.starts)
            left = UNLIMITED if self.limit is None else self.limit - level.guesses.shape[1]
            if min(sizes.max(), 2) > left:
                raise NoTreeError
            for index in np.flatnonzero(sizes > 2).tolist():  # of one or two, play the first
                guesses[index] = self.best_guess(select(level, index), beta, width)
            return guesses

        paths = grow(self.workspace, level, choose).tolist()
        return [[guess for guess in path if guess >= 0] for path in paths]

    def opener_tree(self, position: Level, opener: int, width: int = 0) -> Paths:
        level = next_level(self.workspace, position, np.array([opener]))
        rest = self.tree(level, width=width) if len(level.answers) else []
        won = [[opener]] * (len(position.answers) - len(rest))
        return won + [[opener, *path] for path in rest]


@contextmanager
def searching(workspace: Workspace) -> Iterator[None]:
    """Turns the search's own exceptions into the pipeline's."""
    try:
        yield
    except HaltedError:
        workspace.check_stop()
        raise
    except TooDeepError:
        raise InputError(
            f"The search reached a game of over {MAX_DEPTH} guesses. Set a lower --max-guesses."
        ) from None
