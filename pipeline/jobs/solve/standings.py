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
        lost = tree.lost(question.position.guesses_left)
        return self._replace(total=tree.total, worst=tree.worst, lost=lost)


def proven(question: Question, stage: Stage, cost: int, opener: str) -> Standing:
    """With the figures that are known without building its tree."""
    score = cost if stage.score is None else stage.score
    limit = question.game.max_guesses
    is_in_time = limit is None or (stage.limit or 0) <= limit
    figures: dict[str, Any] = {"lost": 0} if is_in_time else {}
    return Standing(opener, score, "proven", **figures | {stage.cost: cost, question.goal: score})


def beaten(question: Question, places: Sequence[Standing], others: Iterable[str]) -> list[Standing]:
    """All get the same cut-off, since how far each was searched depends on timing."""
    is_full = places and len(places) == question.top
    cut_off = places[-1].lower_bound if is_full else question.bound
    return [bounded(opener, cut_off) for opener in sorted(others)]


def bounded(opener: str, least: int | None) -> Standing:
    if least is None or least >= IMPOSSIBLE:
        return Standing(opener, None, "impossible")
    return Standing(opener, least, "lower_bound")


def in_goal(stage: Stage, least: int) -> int:
    """A bound on the stage's cost as one on the goal's column."""
    return least if stage.score is None else stage.score + (least >= IMPOSSIBLE)


def so_far(run: StageRun) -> list[Standing]:
    """Of the candidates in a stage that is unfinished, best first."""
    question, stage, ledger = run.question, run.stage, run.ledger
    units = {} if run.are_pairs else ledger.lower
    rows = {
        one: (IMPOSSIBLE, least, bounded(one, in_goal(stage, least)))
        for one, least in units.items()
    }
    for cost, opener, tree in reversed(run.drafter.drafts()):
        least = cost if run.are_pairs else ledger.lower[opener]
        draft = Standing(opener, in_goal(stage, least), "upper_bound").with_tree(tree, question)
        rows[opener] = cost, least, draft
    for cost, opener in ledger.ranking:
        rows[opener] = cost, cost, proven(question, stage, cost, opener)
    return [row for _, _, row in sorted(rows.values(), key=lambda row: (*row[:2], row[2].guess))]
