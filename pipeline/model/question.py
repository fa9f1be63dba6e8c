"""What `solve` is asked. The command, a study and Python all build one of these."""

import hashlib
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from wordlab.model.errors import InputError, unknown
from wordlab.model.game import Game, Position
from wordlab.model.tree import Tree

Goal = Literal["total", "worst", "lost"]
GOALS: tuple[Goal, ...] = ("total", "worst", "lost")
Cost = Literal["total", "lost"]  # what the search itself can minimise
OPENERS_SPELLED_OUT = 20


class Stage(NamedTuple):
    """One plain search: for the least `cost` under a limit that counts the turns made too.

    With a `goal_value`, every opener that has a tree here has that in the goal's column, and the
    cost only breaks the tie. Without, the cost is the goal's column.
    """

    cost: Cost
    limit: int | None
    goal_value: int | None = None

    def cost_of(self, tree: Tree, position: Position) -> int:
        return tree.total if self.cost == "total" else tree.lost(position.guesses_left)


def goal_for(game: Game, written: str) -> Goal:
    if (goal := written.strip().lower()) not in GOALS:
        raise unknown("goal", written, GOALS)
    if goal == "lost" and game.max_guesses is None:
        raise InputError("--goal lost needs a guess limit, since without one no game is lost.")
    return goal


def stages(goal: Goal, position: Position) -> Iterator[Stage]:
    """Every goal as a series of stages. An opener ranks by the first in which it has a tree."""
    limit, made = position.game.max_guesses, len(position.history)
    if goal == "total":
        yield Stage("total", limit)
    elif goal == "lost":
        yield from (Stage("total", limit, goal_value=0), Stage("lost", limit))
    else:
        yield from (Stage("total", made + worst, goal_value=worst) for worst in itertools.count(1))


@dataclass(frozen=True)
class Question:
    """The best `top` (or all) of `openers` (or of all) for a goal, if they are below `bound`.

    An opener is a word, or several with spaces between. With `opening_words` of 2, the candidates
    are the ordered pairs of different openers.
    """

    position: Position
    openers: tuple[str, ...] | None = None
    top: int | None = 1
    bound: int | None = None
    goal: Goal = "total"
    opening_words: int = 1

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def after(self) -> str:
        return " ".join(map(str, self.position.history))

    @property
    def parameters(self) -> dict[str, Any]:
        """What tells it from the game's other questions. Stored jobs are found by this, so a newer
        option is here only when it is given."""
        openers: object = self.openers
        if self.openers and len(self.openers) > OPENERS_SPELLED_OUT:
            digest = hashlib.sha256("\n".join(self.openers).encode()).hexdigest()
            openers = f"{len(self.openers)} words with SHA-256 {digest}"
        return (
            {"after": self.after, "openers": openers, "top": self.top, "bound": self.bound}
            | ({"goal": self.goal} if self.goal != "total" else {})
            | ({"opening_words": self.opening_words} if self.opening_words != 1 else {})
        )

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The openers named, or else every legal guess."""
        return self.openers or tuple(filter(self.position.allows, self.game.guesses))

    @property
    def itemised(self) -> tuple[str, ...]:
        """The candidates that get a row of the results even if beaten. Pairs are too many."""
        return self.words if self.opening_words == 1 else ()

    @property
    def candidates(self) -> int:
        return math.perm(len(self.words), self.opening_words)

    def merit(self, tree: Tree) -> tuple[int, int]:
        """Its figure in the goal's column, and its total. The least is best."""
        lost = tree.lost(self.position.guesses_left)
        return {"total": tree.total, "worst": tree.worst, "lost": lost}[self.goal], tree.total

    def stages(self) -> Iterator[Stage]:
        """Those whose openers would be below the bound."""
        return itertools.takewhile(
            lambda stage: not self.bound or (stage.goal_value or 0) < self.bound,
            stages(self.goal, self.position),
        )
