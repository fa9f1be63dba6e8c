"""Strategies whose tree exists already: in a file, or as the result of `solve`."""

from dataclasses import dataclass, field

from wordlab.engine.levels import Chooser, positions
from wordlab.engine.workspace import Workspace
from wordlab.model.errors import InputError
from wordlab.model.game import Game, Position
from wordlab.model.tree import Tree
from wordlab.strategies.base import Strategy, TreeStrategy


class Optimal(Strategy):
    """Stands for a `ReplayedTree` until its `solve` job has run."""


def unplayable(strategy: Strategy, game: Game) -> InputError:
    return InputError(
        f"{strategy} cannot be played: no tree wins every game of {game.name} "
        f"within {game.max_guesses} guesses. Raise --max-guesses."
    )


@dataclass(frozen=True)
class ReplayedTree(TreeStrategy):
    tree: Tree = field(repr=False, hash=False)

    def own_chooser(self, workspace: Workspace) -> Chooser:
        def guess(position: Position) -> str:
            if not (tree := self.tree.follow(position.history)):
                raise InputError(f"The tree of {self} has no guess {position}.")
            return tree.guess

        return lambda level: workspace.guess_numbers(map(guess, positions(workspace, level)))
