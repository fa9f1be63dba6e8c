"""`solve` as a job, and the form of its answer."""

from dataclasses import dataclass, field
from typing import Any, Literal

import pyarrow as pa

from wordlab.jobs.base import Job
from wordlab.model.question import Question
from wordlab.model.tree import Tree

Status = Literal["proven", "upper_bound", "lower_bound", "impossible"]


@dataclass(frozen=True)
class SolveJob(Job):
    question: Question

    kind = "solve"
    tables = ("solutions", "trees")

    @classmethod
    def of(cls, question: Question) -> "SolveJob":
        return cls(question.game, question)

    @property
    def parameters(self) -> dict[str, Any]:
        return self.question.parameters | self.rules


@dataclass(frozen=True)
class Solution:
    """The best opener with its tree, and `openers`: the rows of `solutions` that were asked for.

    `tree` has the guesses for each answer. It and the figures are None where there is no tree.
    """

    status: Status
    lower_bound: int | None
    openers: pa.Table = field(repr=False)
    opener: str | None = None
    total: int | None = None
    mean: float | None = None
    worst: int | None = None
    tree: list[list[str]] | None = field(default=None, repr=False)


def solution(question: Question, rows: pa.Table, tree: Tree, finished: bool) -> Solution:
    """From the rows of every candidate, best first, and the best tree known."""
    bounds = [bound for bound in rows["lower_bound"].to_pylist() if bound is not None]
    lower_bound, shown = min(bounds, default=None), rows.slice(0, question.top)
    if not tree:
        return Solution("lower_bound" if bounds else "impossible", lower_bound, shown)
    status: Status = "proven" if finished else "upper_bound"
    figures = tree.guess, tree.total, tree.total / len(tree), tree.worst
    return Solution(status, lower_bound, shown, *figures, tree.paths)
