"""The best guesses in a position: proven where that is quick, and otherwise the best of a few."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wordlab.advice import budget
from wordlab.advice.rating import Rating, Tree, proven_rating, rough_rating
from wordlab.advice.shortlist import narrowed, shortlist
from wordlab.game import Position
from wordlab.kernels.search.state import IMPOSSIBLE
from wordlab.optimal import NoTreeError, Solver
from wordlab.workspace import Workspace

FEW = 5
NARROW_WIDTH = 3  # guesses tried in each position when trying all is too much work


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
        self, limit: int | None, proof: Tree | None, count: int, named: Sequence[str] = ()
    ) -> Appraisal:
        """The `count` best guesses and those `named`, as far as trees within the limit are found.

        `proof` is a stored optimal tree, empty if there is none. Raises `NoTreeError` if it is
        proven that no tree meets the limit.
        """
        if proof == []:
            raise NoTreeError
        best = proven_rating(proof) if proof else None
        if not budget.is_searchable(self.workspace.game):
            return Appraisal([best] if best else [], exact=bool(best))
        solver = Solver(self.workspace, budget.TABLE_BYTES, limit)
        best = best or budget.prove(solver, self.level)
        found: dict[str, Rating | None] = {best.guess: best} if best else {}
        for guess in named:
            self._rate(solver, found, [guess], count=None)
        if count > 1 or not best:
            self._rate(solver, found, self.candidates if best else self.candidates[:FEW], count)
        return Appraisal(self._ranked(found, best), exact=bool(best))

    def estimate(self, named: Sequence[str] = ()) -> Appraisal:
        """For a position that is too large to search."""
        guesses = [*self.candidates[:FEW], *named]
        found = {guess: rough_rating(self.workspace, self.level, guess) for guess in guesses}
        return Appraisal(self._ranked(dict(found), None), exact=False)

    def _rate(
        self, solver: Solver, found: dict[str, Rating | None], guesses: list[str], count: int | None
    ) -> None:
        """Exactly while the budget lasts, and then narrowly. One that is out is entered as None."""
        for width, some in (0, guesses), (NARROW_WIDTH, guesses[:FEW]):
            with budget.within(solver, budget.SECOND // 2 if count else budget.SECOND):
                searcher = solver.enter(self.level, width)
                for guess in (guess for guess in some if guess not in found):
                    beta = _total_to_beat(found, count)
                    found[guess] = budget.rate(searcher, self.workspace, guess, beta, not width)

    def _ranked(self, found: dict[str, Rating | None], best: Rating | None) -> list[Rating]:
        answers = set(self.position.answers)
        return sorted(
            filter(None, found.values()),
            key=lambda r: (r is not best, r.total, r.guess not in answers, r.guess),
        )


def _total_to_beat(found: dict[str, Rating | None], count: int | None) -> int:
    totals = sorted(rating.total for rating in found.values() if rating)
    return totals[count - 1] if count and len(totals) >= count else IMPOSSIBLE
