"""The subtrees of the winner's canonical tree, shared out among the workers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.engine.canonical import Wanted, buckets, joined
from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.solve import planner
from wordlab.jobs.solve.buckets import BucketSearch
from wordlab.jobs.solve.ledger import Ledger
from wordlab.jobs.solve.session import Session
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.model.game import Position
from wordlab.model.question import Stage
from wordlab.model.rules import Turn, reply_text
from wordlab.model.tree import Tree

ANSWERS_PER_SHARD = 400


@dataclass(frozen=True)
class Subtrees:
    """Those after an opener in a position, of which `ledger` has the ones already found."""

    session: Session
    problem: Problem
    position: Position
    ledger: Ledger
    record: Callable[[Findings], None]
    folder: str
    opener: str

    def find(self, limit: int | None, wanted: dict[int, Wanted]) -> dict[int, Tree]:
        """A `FindSubtrees`."""
        known = self.ledger.subtrees
        keys = {reply: (self.opener, limit, reply) for reply in wanted}
        large = self._known_large(limit)
        waiting = [reply for reply in wanted if keys[reply] not in known and reply not in large]
        can_nest = self.problem.stage.cost == "total" and " " not in self.opener
        budget = planner.WORK_BEFORE_NESTING if can_nest else None
        build = partial(self.problem.subtrees, opener=self.opener, limit=limit, work=budget)

        def is_possible() -> bool:
            return all(known[key] for key in keys.values() if key in known)

        def next_shard() -> Shard | None:
            group: dict[int, Wanted] = {}
            size = 0
            while waiting and size < ANSWERS_PER_SHARD:
                reply = waiting.pop(0)
                group[reply], size = wanted[reply], size + wanted[reply].size
            if not group or not is_possible():
                return None
            return Shard("tree", partial(build, wanted=group), self.record, is_possible)

        self.session.dispatch(next_shard, queued=1)  # none needs a cut-off from another
        for reply, key in keys.items():
            if key not in known and is_possible():
                self._find_large(
                    limit, reply, min(wanted[reply].beta, large.get(reply, IMPOSSIBLE))
                )
        return {reply: known[key] for reply, key in keys.items() if key in known}

    def _known_large(self, limit: int | None) -> dict[int, int]:
        """The buckets that were too much for a shard of the proof, each with its total plus one."""
        split = self.ledger.splits.get(self.opener)
        if not split or self.problem.stage[:2] != ("total", limit):
            return {}
        solved = (split.branches[reply] for reply in split.large if split.branches[reply].solved)
        return {branch.reply: branch.total + 1 for branch in solved}

    def _find_large(self, limit: int | None, reply: int, beta: int) -> None:
        stage = Stage("total", limit)
        problem = replace(self.problem.after(self.opener, reply), stage=stage)
        folder = self.session.folder(f"{self.folder}/tree-{limit}", self.opener, reply)
        search, tree = BucketSearch(self.session, problem, folder, beta, 0, ties=True), Tree([])
        self.session.dispatch(search.next_shard)
        for _, guess in search.ledger.ranking[:1]:
            there = self.position.after(Turn(self.opener, reply_text(reply, len(self.opener))))
            deeper = Subtrees(
                self.session, problem, there, search.ledger, search.record, folder, guess
            )
            tree = joined(there, guess, stage, deeper.find(limit, buckets(there, guess)))
        self.record(
            [{"opener": self.opener, "limit": limit, "reply": reply, "subtree": tree.paths}]
        )
        self.session.forget(folder)
