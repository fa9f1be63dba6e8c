"""Keeping some tree at hand, in case the time runs out."""

from collections.abc import Callable
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.jobs.solve.ledger import Ledger
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.model.game import Position
from wordlab.model.tree import Tree

DRAFT_WIDTHS, DRAFTED_OPENERS = (1, 3, 10), 4


class Drafter:
    def __init__(
        self,
        problem: Problem,
        ledger: Ledger,
        position: Position,
        favourites: list[str],
        record: Callable[[Findings], None],
    ) -> None:
        self.problem, self.ledger, self.position, self.record = problem, ledger, position, record
        self.wanted = [(one, w) for w in DRAFT_WIDTHS for one in favourites[:DRAFTED_OPENERS]]
        self.sent: set[tuple[str, int]] = set()

    def drafts(self) -> list[tuple[int, str, Tree]]:
        """The cost, the opener and the tree of each that is below the bound, best first."""
        found = [
            (self.problem.stage.cost_of(tree, self.position), opener, tree)
            for (opener, _), tree in self.ledger.drafts.items()
            if tree
        ]
        return sorted((one for one in found if one[0] < self.ledger.bound), key=lambda one: one[:2])

    def next_shard(self) -> Shard | None:
        leaders = [
            (leader, 0)
            for total, leader in self.ledger.ranking[:1]
            if all(total < cost for cost, _, _ in self.drafts())
        ]
        for opener, width in leaders + self.wanted:
            if (opener, width) not in self.sent | self.ledger.drafts.keys():
                self.sent.add((opener, width))
                work = partial(self.problem.draft, opener=opener, width=width)
                return Shard("draft", work, lambda finding: self.record([finding]))
        return None
