"""The question that `solve` is asked, and the form of its answer."""

import hashlib
from dataclasses import dataclass, field
from typing import Any, Literal

import pyarrow as pa

from wordlab.jobs.base import Job
from wordlab.model.game import Position

Status = Literal["proven", "upper_bound", "lower_bound", "impossible"]
OPENERS_SPELLED_OUT = 20


@dataclass(frozen=True)
class SolveJob(Job):
    """Exact totals of the best `top` (or all) of `openers` (or of all), if below `bound`."""

    position: Position
    openers: tuple[str, ...] | None
    top: int | None
    bound: int | None

    kind = "solve"
    tables = ("solutions", "trees")

    @property
    def after(self) -> str:
        return " ".join(map(str, self.position.history))

    @property
    def parameters(self) -> dict[str, Any]:
        openers: object = self.openers
        if self.openers and len(self.openers) > OPENERS_SPELLED_OUT:
            digest = hashlib.sha256("\n".join(self.openers).encode()).hexdigest()
            openers = f"{len(self.openers)} words with SHA-256 {digest}"
        question = {"after": self.after, "openers": openers, "top": self.top, "bound": self.bound}
        return question | self.rules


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


def solution(job: SolveJob, rows: pa.Table, tree: list[list[str]], finished: bool) -> Solution:
    """From the rows of every candidate, best first, and the best tree known."""
    bounds = [bound for bound in rows["lower_bound"].to_pylist() if bound is not None]
    lower_bound, shown = min(bounds, default=None), rows.slice(0, job.top)
    if not tree:
        return Solution("lower_bound" if bounds else "impossible", lower_bound, shown)
    total, worst = sum(map(len, tree)), max(map(len, tree))
    status: Status = "proven" if finished else "upper_bound"
    return Solution(status, lower_bound, shown, tree[0][0], total, total / len(tree), worst, tree)
