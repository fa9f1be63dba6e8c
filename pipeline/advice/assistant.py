"""What to play next."""

import warnings
from dataclasses import dataclass, replace
from typing import Literal

from wordlab.advice.appraisal import FEW, Appraisal, Appraiser
from wordlab.advice.budget import Proofs
from wordlab.advice.shortlist import Order, by_metric, most_promising, shortlist
from wordlab.engine.levels import guess_in
from wordlab.engine.search import NoTreeError
from wordlab.engine.workspace import Workspace
from wordlab.model.errors import InputError, WordlabWarning
from wordlab.model.game import Position
from wordlab.strategies.base import Strategy, TreeStrategy
from wordlab.strategies.chance import RandomStrategy
from wordlab.strategies.splits import BY_STRATEGY, BestSplit, readable_measures

Basis = Literal["proof", "shortlist", "one-step", "win-chance", "strategy"]

# By guesses left. The last guess wins one answer if it could win, and the one before it leads to
# one win for each of its buckets.
WIN_CHANCE_ORDERS: dict[int | None, Order] = {
    1: lambda measures, could_win: [~could_win, *most_promising(measures, could_win)],
    2: lambda measures, could_win: [-measures["buckets"], ~could_win, measures["weight"]],
}


@dataclass(frozen=True)
class Suggestion:
    guess: str
    could_win: bool
    expected_remaining: float
    entropy: float
    largest_bucket: int
    buckets: int
    tile_score: float
    total: int | None = None  # of a real tree from this guess, where one was searched
    mean: float | None = None
    win_chance: float | None = None  # only where a win is known not to be sure


@dataclass(frozen=True)
class Advice:
    suggestions: list[Suggestion]  # best first
    basis: Basis
    sure_win: bool | None = None  # within the guesses left; None if that is not known

    @property
    def exact(self) -> bool:
        """Whether the first suggestion is proven to take the fewest guesses within the limit."""
        return self.basis == "proof" and self.sure_win is True


class Assistant:
    """Advises optimal play as far as it can, or else a strategy's."""

    def __init__(self, workspace: Workspace, proofs: Proofs, strategy: Strategy | None) -> None:
        if isinstance(strategy, RandomStrategy):
            raise InputError(f"{strategy} draws its guesses at random, so it has no advice.")
        self.workspace, self.proofs, self.strategy = workspace, proofs, strategy

    def advise(self, position: Position) -> Advice:
        appraiser, strategy = Appraiser(self.workspace, position), self.strategy
        if strategy and strategy.opener and not position.history:
            return Advice(_describe(appraiser, [strategy.opener]), "strategy")
        if isinstance(strategy, TreeStrategy):
            try:
                return self._by_strategy(appraiser, strategy)
            except InputError as error:  # the game has left a stored tree
                warnings.warn(f"{error} This is the usual advice.", WordlabWarning, stacklevel=1)
        return _by_win_chance(appraiser) or self._by_search(appraiser)

    def _by_strategy(self, appraiser: Appraiser, strategy: TreeStrategy) -> Advice:
        position = appraiser.position
        workspace = Workspace(position.game)  # a strategy may score by the whole answer list
        workspace.stop = self.workspace.stop
        guesses = [guess_in(workspace, strategy.chooser(workspace), position)]
        if isinstance(strategy, BestSplit):
            order = by_metric(BY_STRATEGY[strategy.spec.name], len(position.answers))
            guesses += shortlist(appraiser.workspace, appraiser.level, order)
        return Advice(_describe(appraiser, list(dict.fromkeys(guesses))[:FEW]), "strategy")

    def _by_search(self, appraiser: Appraiser) -> Advice:
        """Without a tree that meets the limit, the next best thing is to finish soon."""
        position, sure_win = appraiser.position, None
        limit = position.game.max_guesses
        try:
            if limit is not None and len(position.history) >= limit:
                raise NoTreeError
            appraisal = appraiser.search(limit, self.proofs.tree(position), FEW)
            if appraisal.ratings:
                return _from_appraisal(appraiser, appraisal, sure_win=True)
        except NoTreeError:
            sure_win = False
        if limit is not None and (appraisal := appraiser.search(None, None, FEW)).ratings:
            return _from_appraisal(appraiser, appraisal, sure_win)
        return Advice(_describe(appraiser, appraiser.candidates[:FEW]), "one-step", sure_win)


def _by_win_chance(appraiser: Appraiser) -> Advice | None:
    """For the last two guesses, if they are too few to be sure of a win."""
    left, count = appraiser.position.guesses_left, len(appraiser.position.answers)
    if left not in WIN_CHANCE_ORDERS:
        return None
    guesses = shortlist(appraiser.workspace, appraiser.level, WIN_CHANCE_ORDERS[left])
    suggestions = [
        replace(one, win_chance=(one.buckets if left == 2 else 1) / count)
        for one in _describe(appraiser, guesses[:FEW])
        if left == 2 or one.could_win
    ]
    return None if suggestions[0].win_chance == 1 else Advice(suggestions, "win-chance", False)


def _from_appraisal(appraiser: Appraiser, appraisal: Appraisal, sure_win: bool | None) -> Advice:
    ratings, count = appraisal.ratings[:FEW], len(appraiser.position.answers)
    described = _describe(appraiser, [rating.guess for rating in ratings])
    suggestions = [
        replace(one, total=rating.total, mean=rating.total / count)
        for one, rating in zip(described, ratings, strict=True)
    ]
    return Advice(suggestions, "proof" if appraisal.exact else "shortlist", sure_win)


def _describe(appraiser: Appraiser, guesses: list[str]) -> list[Suggestion]:
    workspace, answers = appraiser.workspace, appraiser.position.answers
    measures = workspace.measure(workspace.guess_numbers(guesses), appraiser.level.answers)
    columns = readable_measures(measures, len(answers))
    return [
        Suggestion(guess, guess in answers, **{name: columns[name][i].item() for name in columns})
        for i, guess in enumerate(guesses)
    ]
