"""The best guesses in a position: proven where that is quick, and otherwise the best of a few."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from wordlab.advice import budget
from wordlab.advice.rating import Rating, proven_rating, rough_rating
from wordlab.advice.shortlist import narrowed, shortlist
from wordlab.engine.openers import estimate, must_lose
from wordlab.engine.search import IMPOSSIBLE, NoTreeError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.model.game import Position
from wordlab.model.question import Cost
from wordlab.model.tree import Tree

FEW = 5
# Guesses tried in each position. Twenty come within 2 of the exact totals of Wordle's five best
# openers, for a tenth of the work. Each width takes up what the one before had no budget for.
EVERY_GUESS, NARROW_WIDTHS = 0, (20, 2)

Found = dict[str, Rating | None]  # None for a guess that is beaten, or has no tree


@dataclass(frozen=True)
class Appraisal:
    ratings: list[Rating]  # best first
    exact: bool  # whether the first is proven optimal

    def of(self, guess: str) -> Rating | None:
        return next((rating for rating in self.ratings if rating.guess == guess), None)


class Appraiser:
    """Rates the guesses of one position."""

    def __init__(self, workspace: Workspace, position: Position) -> None:
        self.workspace, self.position = narrowed(workspace, position), position
        self.level = self.workspace.level(position)

    @cached_property
    def candidates(self) -> list[str]:
        return shortlist(self.workspace, self.level)

    def search(
        self,
        limit: int | None,
        proof: Tree | None,
        count: int,
        named: Sequence[str] = (),
        cost: Cost = "total",
    ) -> Appraisal:
        """The `count` best guesses and those `named`, as far as trees within the limit are found.

        `proof` is a stored optimal tree, empty if there is none. Raises `NoTreeError` if it is
        proven that no tree meets the limit.
        """
        if proof is not None and not proof:
            raise NoTreeError
        best = proven_rating(proof) if proof else None
        if proof and cost == "lost":
            best = Rating(proof.guess, proof.lost(self.position.guesses_left), True, {})
        if not budget.is_searchable(self.workspace.game):
            return Appraisal([best] if best else [], exact=bool(best))
        solver = Solver(self.workspace, budget.TABLE_BYTES, limit, cost)
        best = best or self._prove(solver)
        found: Found = {best.guess: best} if best else {}
        widths = (EVERY_GUESS, *NARROW_WIDTHS) if best else NARROW_WIDTHS
        for width in widths:
            self._compare(solver, width, found, named)
        for width in widths if count > 1 or not best else ():
            self._compare(solver, width, found, self._contenders(found, count, width), count)
        return Appraisal(self._ranked(found, best), exact=bool(best))

    def can_win(self, limit: int, guess: str | None = None) -> bool | None:
        """Whether every answer can be won within the limit, with this guess first if one is given.
        None if that takes too long to tell."""
        if not budget.is_searchable(self.workspace.game):
            return None
        solver = Solver(self.workspace, budget.TABLE_BYTES, limit, "lost")
        with solver.attempt(budget.seconds(self.workspace.game, 1)):
            if guess is None:
                return solver.least(self.level, beta=1).total == 0
            return not must_lose(solver, self.level, self.workspace.opening(guess))
        return None

    def roughly(self, named: Sequence[str] = ()) -> Appraisal:
        """For a position that is too large to search."""
        guesses = [*self.candidates[:FEW], *named]
        found = {guess: rough_rating(self.workspace, self.level, guess) for guess in guesses}
        return Appraisal(self._ranked(dict(found), None), exact=False)

    def _contenders(self, found: Found, count: int, width: int) -> Iterator[str]:
        """A narrow search stops after a few, unless too few of those have a tree."""
        for place, guess in enumerate(self.candidates):
            if width and place >= FEW and _total_to_beat(found, count) < IMPOSSIBLE:
                return
            yield guess

    def _prove(self, solver: Solver) -> Rating | None:
        """The solver's best guess, or None if no optimal one is found in time."""
        game, guess = self.workspace.game, None
        if budget.is_provable(game):
            with solver.attempt(budget.seconds(game, 1)):
                guess = solver.best_guess(self.level, canonical=False)
        if guess is not None:
            with solver.attempt(budget.seconds(game, 0.5)):  # failing this, that one is as good
                guess = solver.best_guess(self.level)
            with solver.attempt(budget.seconds(game, 1)):
                return self._rate(solver, game.guesses[guess], IMPOSSIBLE, EVERY_GUESS)
        return None

    def _compare(
        self, solver: Solver, width: int, found: Found, guesses: Iterable[str], count: int = 0
    ) -> None:
        """Add these guesses while the budget lasts; with a `count`, if among that many best."""
        with solver.attempt(budget.seconds(self.workspace.game, 0.5)):
            for guess in (guess for guess in guesses if guess not in found):
                found[guess] = self._rate(solver, guess, _total_to_beat(found, count), width)

    def _rate(self, solver: Solver, guess: str, beta: int, width: int) -> Rating | None:
        """None unless the total is below `beta`."""
        found = estimate(solver, self.level, self.workspace.opening(guess), beta, width)
        branches = {branch.reply: branch.total for branch in found.branches}
        return Rating(guess, found.total, not width, branches) if found.total < beta else None

    def _ranked(self, found: Found, best: Rating | None) -> list[Rating]:
        weights = dict(zip(self.position.answers, self.position.weights, strict=True))
        return sorted(
            filter(None, found.values()),
            key=lambda r: (r is not best, r.total, -weights.get(r.guess, 0), r.guess),
        )


def _total_to_beat(found: Found, count: int) -> int:
    totals = sorted(rating.total for rating in found.values() if rating)
    return totals[count - 1] if count and len(totals) >= count else IMPOSSIBLE
