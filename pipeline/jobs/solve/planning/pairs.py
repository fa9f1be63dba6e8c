"""How a stage differs when the candidates are pairs.

They are too many to have a bound each, so the ledger's units are their first words.
"""

import zlib
from collections.abc import Callable
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.jobs.solve.known.checkpoints import Label
from wordlab.jobs.solve.planning.anytime import AnytimePlanner, Plan
from wordlab.jobs.solve.planning.batches import Batches
from wordlab.jobs.solve.planning.stage import StageSearch
from wordlab.jobs.solve.work import pairs
from wordlab.jobs.solve.work.problem import Work

LIKELY_FIRST_WORDS, LIKELY_TOGETHER = 300, 10


class PairAnytimePlanner(AnytimePlanner):
    find_favourites = staticmethod(pairs.favourites)

    def _lead(self) -> Plan:
        if self.session.time_limit is not None:  # the ledger has no pair for the first draft
            yield from self._choose_favourites()
        yield from super()._lead()

    def _raise_bounds(self, share: float) -> Plan:
        yield from ()

    def _is_open(self, opener: str) -> bool:
        return opener not in self.ledger.placed and opener not in self.drafts.refuted


class PairStageSearch(StageSearch):
    anytime_class = PairAnytimePlanner

    def _plan_proof(self) -> Callable[[], Shard | None]:
        """A few pairs of each likely first word go first, to set the bound."""
        words, sift = list(self.ledger.lower), partial(self._sift, every=False)
        likely = Batches(self, [words[:LIKELY_FIRST_WORDS]], sift, lambda _: True, LIKELY_TOGETHER)
        # Good words take longest. Mixed among the rest, they keep the time left honest.
        mixed = sorted(words, key=lambda word: zlib.crc32(word.encode()))
        rest = Batches(self, [mixed], partial(self._sift, every=True), self.ledger.is_open)
        return lambda: (rest if likely.are_done() else likely).next_shard()

    def _sift(self, firsts: list[str], every: bool) -> Work:
        named, top = self.question.openers, self.question.top or self.ledger.top
        return self.problem.work(pairs.best_pairs, firsts, named, self.ledger.beta, top, every)

    def _checkpoint_label(self) -> Label:
        """Work is kept only while the pairs are shared out among first words in the same way."""
        return *self.stage, self.session.first_answer(self.problem.work(pairs.ownership))
