"""Where each candidate stands, in the terms of the question's goal."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.solve.job import Status
from wordlab.jobs.solve.stage import StageRun
from wordlab.model.question import Question, Stage
from wordlab.model.tree import Tree


class Standing(NamedTuple):
    """`lower_bound` and `status` speak of the goal's column. The figures are of a real tree."""

    guess: str
    lower_bound: int | None
    status: Status
    total: int | None = None
    worst: int | None = None
    lost: int | None = None

    def with_tree(self, tree: Tree, question: Question) -> "Standing":
        """A proven figure stands, if the tree at hand is only a draft that falls short of it."""
        lost = tree.lost(question.position.guesses_left)
        figures = {"total": tree.total, "worst": tree.worst, "lost": lost}
        agrees = all(getattr(self, name) in (None, value) for name, value in figures.items())
        return self._replace(total=tree.total, worst=tree.worst, lost=lost) if agrees else self


def proven(question: Question, stage: Stage, cost: int, opener: str) -> Standing:
    """With the figures that are known without building its tree."""
    value = cost if stage.goal_value is None else stage.goal_value
    limit = question.game.max_guesses
    is_in_time = limit is None or (stage.limit or 0) <= limit
    figures: dict[str, Any] = {"lost": 0} if is_in_time else {}
    return Standing(opener, value, "proven", **figures | {stage.cost: cost, question.goal: value})


def beaten(question: Question, places: Sequence[Standing], others: Iterable[str]) -> list[Standing]:
    """All get the same cut-off, since how far each was searched depends on timing."""
    is_full = places and len(places) == question.top
    cut_off = places[-1].lower_bound if is_full else question.bound
    return [bounded(opener, cut_off) for opener in sorted(others)]


def bounded(opener: str, least: int | None) -> Standing:
    if least is None or least >= IMPOSSIBLE:
        return Standing(opener, None, "impossible")
    return Standing(opener, least, "lower_bound")


def so_far(run: StageRun) -> list[Standing]:
    """Of the candidates in a stage that is unfinished, best first."""
    question, ledger, best = run.question, run.ledger, run.best()
    units = ledger.lower if question.itemised else {}
    rows = {
        one: ((IMPOSSIBLE, least), bounded(one, run.in_goal(least))) for one, least in units.items()
    }

    def add(opener: str, tree: Tree, cost: int) -> None:
        least = run.in_goal(units[opener] if units else ledger.least())
        row = Standing(opener, least, "upper_bound").with_tree(tree, question)
        rows[opener] = (cost, least), row

    for opener in run.drafts.best(ledger.top):
        if run.drafts.costs[opener] < ledger.bound:
            add(opener, run.drafts.tree(opener), run.drafts.costs[opener])
    if best.opener and not run.winner:  # a spare, unless it is the best draft
        add(best.opener, best.tree, run.drafts.costs.get(best.opener, IMPOSSIBLE - 1))
    for cost, opener in ledger.ranking:
        rows[opener] = (cost, cost), proven(question, run.stage, cost, opener)
    return [row for _, row in sorted(rows.values(), key=lambda row: (row[0], row[1].guess))]
