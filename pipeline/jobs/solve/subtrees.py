"""Finding the subtrees of the winner's canonical tree, as shards."""

from collections.abc import Callable
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.engine.canonical import bucket_sizes
from wordlab.jobs.solve.ledger import Ledger
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.model.game import Position
from wordlab.model.tree import Tree

ANSWERS_PER_SHARD = 400


class SharedSubtrees:
    def __init__(
        self,
        problem: Problem,
        ledger: Ledger,
        position: Position,
        dispatch: Callable[[Callable[[], Shard | None]], None],
        record: Callable[[Findings], None],
    ) -> None:
        self.problem, self.ledger, self.dispatch, self.record = problem, ledger, dispatch, record
        self.opener = ledger.ranking[0][1]
        self.word = position.game.guesses[self.opener]
        self.sizes = bucket_sizes(position, self.word)

    def find(self, limit: int | None, betas: dict[int, int]) -> dict[int, Tree]:
        known, keys = self.ledger.subtrees, {reply: (self.opener, limit, reply) for reply in betas}
        waiting = [reply for reply in betas if keys[reply] not in known]

        def is_possible() -> bool:
            return all(known[key] for key in keys.values() if key in known)

        def next_shard() -> Shard | None:
            group: dict[int, int] = {}
            while waiting and sum(self.sizes[reply] for reply in group) < ANSWERS_PER_SHARD:
                reply = waiting.pop(0)
                group[reply] = betas[reply]
            if not group or not is_possible():
                return None
            work = partial(self.problem.subtrees, opener=self.opener, limit=limit, betas=group)
            return Shard("tree", work, self.record, is_possible)

        self.dispatch(next_shard)
        return {reply: known[key] for reply, key in keys.items() if key in known}
