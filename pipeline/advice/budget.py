"""How much searching advice can afford. Budgets count work, not time, so advice is repeatable."""

from typing import Protocol

from wordlab.kernels.board import reply_type
from wordlab.model.game import Game, Position
from wordlab.model.question import Goal
from wordlab.model.tree import Tree

SECOND = 600_000  # about this much work takes a second, with rows of `USUAL_ROW_BYTES`
USUAL_ROW_BYTES = 15_000
TABLE_BYTES = 32 << 20
MOST_MATRIX_BYTES = 512 << 20
MOST_PROVABLE_BYTES = 20_000_000  # no proof on a larger matrix is quick, so none is tried


class Proofs(Protocol):
    """Searches that were paid for earlier."""

    def tree(
        self, position: Position, opener: str | None = None, goal: Goal = "total"
    ) -> Tree | None:
        """The optimal play from here: empty if no tree meets the limit, None if not known."""


def seconds(game: Game, count: float) -> int:
    """The work that takes about so long. Longer rows cost more, so they get less."""
    return int(count * SECOND * min(1, USUAL_ROW_BYTES / _row_bytes(game)))


def is_searchable(game: Game) -> bool:
    return _row_bytes(game) * len(game.answers) <= MOST_MATRIX_BYTES


def is_provable(game: Game) -> bool:
    return _row_bytes(game) * len(game.answers) <= MOST_PROVABLE_BYTES


def _row_bytes(game: Game) -> int:
    return len(game.guesses) * reply_type(game.length).itemsize
