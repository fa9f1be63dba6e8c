"""How a stage differs when the candidates are pairs.

They are too many to have a bound each, so the ledger's units are their first words.
"""

import zlib
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from wordlab.cluster.shard import Shard
from wordlab.jobs.solve import pair_shards
from wordlab.jobs.solve.drafter import Drafter, Plan
from wordlab.jobs.solve.planner import Books, Planner
from wordlab.jobs.solve.shards import Batch
from wordlab.jobs.solve.stage import StageRun
from wordlab.model.question import Question

LIKELY_FIRST_WORDS, LIKELY_TOGETHER = 300, 10


class PairPlanner(Planner):
    """A few pairs of each likely first word go first, to set the bound."""

    def __init__(self, books: Books, question: Question) -> None:
        super().__init__(books)
        top, words = question.top or self.ledger.top, list(self.ledger.lower)
        self.sift = partial(
            pair_shards.best_pairs, problem=self.problem, named=question.openers, top=top
        )
        self.likely, self.likely_out = deque(words[:LIKELY_FIRST_WORDS]), 0
        # Good words take longest. Mixed among the rest, they keep the time left honest.
        self.waiting = deque(sorted(words, key=lambda word: zlib.crc32(word.encode())))

    def next_shard(self) -> Shard | None:
        if not self.likely:
            return None if self.likely_out else self._batch()
        firsts = [self.likely.popleft() for _ in range(min(len(self.likely), LIKELY_TOGETHER))]

        def receive(done: Batch) -> None:
            self.likely_out -= 1
            self.likely.extendleft(reversed(firsts[len(done.findings) :]))
            self.record(done.findings)

        self.likely_out += 1
        work = partial(self.sift, firsts=firsts, beta=self.ledger.beta, every=False)
        return Shard("likely pairs", work, receive)

    def _work_on(self, openers: list[str]) -> Callable[[Any], Batch]:
        return partial(self.sift, firsts=openers, beta=self.ledger.beta, every=True)


class PairDrafter(Drafter):
    find_favourites = staticmethod(pair_shards.favourites)

    def _lead(self) -> Plan:
        if self.session.time_limit is not None:  # the ledger has no pair for the first draft
            yield from self._choose_favourites()
        yield from super()._lead()

    def _raise_bounds(self, share: float) -> Plan:
        yield from ()

    def _is_open(self, opener: str) -> bool:
        return opener not in self.ledger.placed and opener not in self.drafts.refuted


class PairStageRun(StageRun):
    drafter_class = PairDrafter

    def _planner(self, books: Books) -> Planner:
        return PairPlanner(books, self.question)

    def _checkpoint_label(self) -> list[Any]:
        """Work is kept only while the pairs are shared out among first words in the same way."""
        work = partial(pair_shards.ownership, problem=self.problem)
        return [*self.stage, self.session.first_answer("survey", work)]
