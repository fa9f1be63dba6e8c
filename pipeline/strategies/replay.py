"""Strategies whose tree exists already: in a file, or as the result of `solve`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wordlab.engine.levels import Chooser, positions
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.model.errors import InputError
from wordlab.model.rules import Turn, tiles
from wordlab.strategies.base import Strategy, TreeStrategy


class Optimal(Strategy):
    """Stands for a `ReplayedTree` until its `solve` job has run."""


@dataclass(frozen=True)
class ReplayedTree(TreeStrategy):
    paths: Sequence[Sequence[str]] = field(repr=False)

    def own_chooser(self, workspace: Workspace) -> Chooser:
        plays: dict[tuple[Turn, ...], str] = {}
        for path in self.paths:
            history: tuple[Turn, ...] = ()
            for guess in path:
                plays[history] = guess
                history += (Turn(guess, tiles(guess, path[-1])),)

        def choose(level: Level) -> Array:
            guesses = []
            for position in positions(workspace, level):
                if position.history not in plays:
                    raise InputError(f"The tree of {self} has no guess {position}.")
                guesses.append(plays[position.history])
            return workspace.guess_numbers(guesses)

        return choose
