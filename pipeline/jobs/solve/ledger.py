"""Everything that shards have found out about the candidates.

Findings only ever raise a bound or state a total. So they can be entered in any order and more
than once, and a checkpoint is just a list of them.
"""

from bisect import insort
from dataclasses import dataclass
from typing import Any

from wordlab.engine.levels import spell
from wordlab.engine.search import IMPOSSIBLE, Branch
from wordlab.model.question import Question
from wordlab.model.tree import Tree

Row = tuple[int, int | None, int | None, str]  # opener, total, lower bound and status


@dataclass
class Split:
    """A hard opener. Its total is `rest` plus those of its branches."""

    rest: int
    branches: dict[int, Branch]

    @property
    def total(self) -> int:
        return min(self.rest + sum(branch.total for branch in self.branches.values()), IMPOSSIBLE)


class Ledger:
    def __init__(self, question: Question, survey: list[tuple[int, int]]) -> None:
        self.game, self.lower = question.game, dict(survey)
        self.top = min(question.top or len(survey), len(survey))
        self.bound = min(question.bound or IMPOSSIBLE, IMPOSSIBLE)
        self.exact: set[int] = set()
        self._open = {opener for opener, lower in survey if lower < self.bound}
        self.ranking: list[tuple[int, int]] = []  # the exact totals below the bound, with openers
        self.splits: dict[int, Split] = {}
        self.drafts: dict[tuple[int, int], Tree] = {}  # by opener and width
        self.subtrees: dict[tuple[int, int | None, int], Tree] = {}  # by opener, limit and reply

    @property
    def beta(self) -> int:
        """An opener with this total or more is out. One that ties with the last place is not."""
        return self.ranking[self.top - 1][0] + 1 if len(self.ranking) >= self.top else self.bound

    def is_open(self, opener: int) -> bool:
        return opener in self._open

    def closed(self) -> int:
        return len(self.lower) - len(self._open)

    def best_draft(self) -> Tree:
        trees = [tree for tree in self.drafts.values() if tree and tree.total < self.bound]
        return min(trees, key=lambda tree: (tree.total, tree.guess), default=Tree([]))

    def enter(self, finding: dict[str, Any]) -> None:
        match finding:
            case {"opener": opener, "total": total, "exact": exact}:
                self._raise(opener, total, exact)
            case {"opener": opener, "rest": rest, "branches": branches}:
                self._split(opener, rest, [Branch(*branch) for branch in branches])
            case {"opener": opener, "reply": reply, "total": total, "solved": solved}:
                if split := self.splits.get(opener):
                    branch = split.branches[reply]._replace(total=total, solved=solved)
                    self._split(opener, split.rest, [branch])
            case {"opener": opener, "width": width, "tree": tree}:
                self.drafts[opener, width] = spell(self.game, tree or [])
            case {"opener": opener, "limit": limit, "reply": reply, "subtree": subtree}:
                self.subtrees[opener, limit, reply] = spell(self.game, subtree or [])

    def _split(self, opener: int, rest: int, branches: list[Branch]) -> None:
        split = self.splits.setdefault(opener, Split(rest, {}))
        for branch in branches:
            known = split.branches.get(branch.reply, branch)
            split.branches[branch.reply] = max(known, branch, key=lambda b: (b.solved, b.total))
        is_solved = all(branch.solved for branch in split.branches.values())
        self._raise(opener, split.total, is_solved and split.total < IMPOSSIBLE)

    def _raise(self, opener: int, total: int, exact: bool) -> None:
        self.lower[opener], beta = max(self.lower[opener], total), self.beta
        if exact or total >= beta:
            self._open.discard(opener)
        if exact and opener not in self.exact:
            self.exact.add(opener)
            if total < self.bound:
                insort(self.ranking, (total, opener))
        if (lowered := self.beta) < beta:
            self._open = {other for other in self._open if self.lower[other] < lowered}

    def final_rows(self) -> list[Row]:
        """All the beaten get the same cut-off, since how far each was searched depends on
        timing."""
        winners = self.ranking[: self.top]
        cut_off = winners[-1][0] if len(winners) == self.top else self.bound
        beaten = sorted(self.lower.keys() - {opener for _, opener in winners})
        proven = [(opener, total, total, "proven") for total, opener in winners]
        return [*proven, *(_bounded(opener, cut_off) for opener in beaten)]

    def rows_so_far(self) -> list[Row]:
        rows = {opener: _bounded(opener, lower) for opener, lower in self.lower.items()}
        for (opener, _), tree in sorted(self.drafts.items(), key=lambda item: -item[1].total):
            if tree:
                rows[opener] = (opener, tree.total, self.lower[opener], "upper_bound")
        rows |= {opener: (opener, total, total, "proven") for total, opener in self.ranking}
        return sorted(rows.values(), key=lambda r: (r[1] or IMPOSSIBLE, r[2] or IMPOSSIBLE, r[0]))


def _bounded(opener: int, lower: int) -> Row:
    if lower >= IMPOSSIBLE:
        return opener, None, None, "impossible"
    return opener, None, lower, "lower_bound"
