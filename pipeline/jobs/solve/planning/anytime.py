"""Which shards to run ahead of the proof, so that a search that is stopped has a tree to show.

A plan is a generator of shards. It yields None while it waits, and the proof then has the cores.
"""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from wordlab.cluster.shard import Shard
from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.solve.known.best_trees import BestTrees
from wordlab.jobs.solve.known.findings import Reach
from wordlab.jobs.solve.planning.batches import Batches
from wordlab.jobs.solve.planning.session import Search
from wordlab.jobs.solve.planning.stretches import likeliest_first
from wordlab.jobs.solve.work import anytime, proof
from wordlab.jobs.solve.work.problem import Work

HEAD_START = 3.0  # seconds for the proof alone, in which most find an exact leader
FIRST_DRAFT_WORK, REDRAFT_WORK = 2_000_000, 8_000_000  # for an opener, and for a bucket
SIFT_WORK, SIFTED_TOGETHER = 200_000, 12
ANSWERS_PER_PART = 1000
SPARES, RETRIED = 8, 3
PAUSE = 0.5  # the proof's turn, as a share of the time that a round of drafts took
# How many more openers get a first draft; how many of the best are then redrafted at each width;
# and how far every bound is then raised, as a share of what is possible without a search.
WAVES = (
    (24, {4: 6, 16: 3}, 0.7),
    (96, {4: 16, 16: 8, 64: 4, 256: 2, 1024: 1}, 1.0),
)
# After so many seconds the best is redrafted at these widths, with so many times the work.
LAST_START, LAST_WIDTHS, LAST_EFFORT = 600.0, {128: 1, 512: 1}, 32

Plan = Iterator[Shard | None]


class AnytimePlanner:
    find_favourites = staticmethod(anytime.favourites)

    def __init__(self, search: Search, drafts: BestTrees) -> None:
        self.search, self.drafts, self.question = search, drafts, search.session.job.question
        self.session, self.problem, self.ledger = search.session, search.problem, search.ledger
        self._is_overtaken = False
        self._favourites: list[str] = []
        self._plans = self._follow_leaders(), self._lead()

    def next_shard(self) -> Shard | None:
        return next(filter(None, (next(plan, None) for plan in self._plans)), None)

    def _is_leading(self) -> bool:
        """Until the proof has an exact total that no draft beats, or has ended."""
        self._is_overtaken |= any(
            total <= self.drafts.least for total, _ in self.ledger.ranking[:1]
        )
        return not self._is_overtaken and self.ledger.closed() < len(self.ledger.lower)

    def _follow_leaders(self) -> Plan:
        """Keep the tree of the best exact total at hand."""
        if self.session.time_limit is None:
            yield from self._head_start(HEAD_START)
        followed = None
        while True:
            if not self.ledger.ranking or self.ledger.ranking[0] == followed:
                yield None
            else:
                yield from self._follow(followed := self.ledger.ranking[0])

    def _follow(self, leader: tuple[int, str]) -> Plan:
        total, opener = leader

        def is_wanted() -> bool:
            return self.ledger.ranking[0] == leader and total < self.drafts.least

        yield from self._round([self._draft(opener, 0, FIRST_DRAFT_WORK)], is_wanted)
        if opener not in self.drafts.costs:
            yield from self._round([self._draft(opener, 1, None)], is_wanted)
        yield from self._round(self._redrafts([opener], 0), is_wanted)

    def _lead(self) -> Plan:
        """Until there is an exact total, find trees and improve them, and raise the bound."""
        if self.session.time_limit is not None:
            first = list(self._favourites or self.ledger.lower)[:1]
            yield from self._round(self._spares(first))
            yield from self._round(self._first_drafts(first, FIRST_DRAFT_WORK))
        if self.ledger.bound < IMPOSSIBLE and self.drafts.least >= self.ledger.bound:
            return  # the proof has its cut-off, and most drafts would not even be below it
        yield from self._head_start(HEAD_START)
        yield from self._choose_favourites()
        yield from self._round(self._spares(self._favourites[:SPARES]))
        count = 0
        for more, redrafted, share in WAVES:
            started = time.monotonic()
            yield from self._scout(count := count + more)
            yield from self._improve(redrafted)
            yield from self._pause(started)
            yield from self._raise_bounds(share)
        yield from self._head_start(LAST_START)
        yield from self._improve(LAST_WIDTHS, LAST_EFFORT)

    def _choose_favourites(self) -> Plan:
        if not self._favourites:
            work = self.problem.work(self.find_favourites, self.question.openers)
            yield from self._round([work], receive=self._favourites.extend)

    def _scout(self, count: int) -> Plan:
        """A tight limit may leave most openers no tree, or none that is quickly found. So until one
        has, ever more are tried briefly, and those that came closest for ever longer."""
        for retry in itertools.count(1):
            yield from self._sift(count * retry)
            started, openers = time.monotonic(), self._likeliest(count * retry)
            yield from self._round(self._first_drafts(openers, FIRST_DRAFT_WORK))
            if not self.drafts.costs:
                closest = sorted(filter(self._is_open, openers), key=self.drafts.open.__getitem__)
                work = FIRST_DRAFT_WORK * 4**retry
                yield from self._round(self._first_drafts(closest[: RETRIED + retry], work))
            if self.drafts.costs or not openers or not self._is_leading():
                return
            yield from self._pause(started)

    def _sift(self, count: int) -> Plan:
        """Go down the favourites, in growing steps, until so many may have a tree."""
        while self._is_leading() and not self.drafts.sifted.issuperset(self._likeliest(count)):
            started, some = time.monotonic(), self._likeliest(count + len(self.drafts.refuted) // 2)
            new = [opener for opener in some if opener not in self.drafts.sifted]
            parts = (new[i : i + SIFTED_TOGETHER] for i in range(0, len(new), SIFTED_TOGETHER))
            yield from self._round(self.problem.work(anytime.sift, one, SIFT_WORK) for one in parts)
            if not self.drafts.sifted.issuperset(self._likeliest(count)):
                yield from self._pause(started)

    def _likeliest(self, count: int) -> list[str]:
        return list(itertools.islice(filter(self._is_open, self._favourites), count))

    def _improve(self, redrafted: dict[int, int], effort: int = 1) -> Plan:
        """Ever wider on ever fewer, while that helps any."""
        for width, count in redrafted.items():
            before = sum(self.drafts.costs.values())
            best = [one for _, one in self.drafts.ranking(count)]
            works = list(self._redrafts(best, width, effort))
            yield from self._round(works)
            if works and sum(self.drafts.costs.values()) == before:
                return

    def _raise_bounds(self, share: float) -> Plan:
        """The proof leaves most openers untouched for long, and the least bound is theirs."""
        if self.problem.stage.cost != "total" or self.ledger.bound < IMPOSSIBLE:
            return  # no quick bound says anything of games lost, nor answers for a bound
        if self.drafts.reach is None and self.drafts.costs:
            # Quick bounds differ little between good openers, so one shows how far they all go.
            yield from self._round(
                [self.problem.work(proof.bounds, list(self.ledger.lower)[:1], self.drafts.least)],
                receive=lambda done: self.search.record([Reach(done.findings[0].total)]),
            )
        if self.drafts.reach is None or not self._is_leading():
            return
        reach, start = min(self.drafts.reach, self.ledger.beta), self.ledger.first_least
        target = start + int(share * (reach - start))
        batches = Batches(
            self.search,
            likeliest_first(self.ledger),
            lambda openers: self.problem.work(proof.bounds, openers, target),
            lambda opener: self.ledger.is_open(opener) and self.ledger.lower[opener] < target,
        )
        while self._is_leading() and not batches.are_done():
            yield batches.next_shard()

    def _is_open(self, opener: str) -> bool:
        return self.ledger.is_open(opener)

    def _first_drafts(self, openers: list[str], work: int) -> Iterator[Work]:
        for opener in filter(self._is_open, openers):
            if opener not in self.drafts.costs and self.drafts.spent[opener] < work:
                yield self._draft(opener, 1, work)

    def _draft(self, opener: str, width: int, work: int | None) -> Work:
        return self.problem.work(anytime.draft, opener, width, work)

    def _redrafts(self, openers: list[str], width: int, effort: int = 1) -> Iterator[Work]:
        count = math.ceil(len(self.question.position.answers) / ANSWERS_PER_PART)
        for opener, index in itertools.product(openers, range(count)):
            if (opener, width, index, count) not in self.drafts.redrafted:
                part, work = (index, count), REDRAFT_WORK * effort
                yield self.problem.work(anytime.redraft, opener, width, part, work)

    def _spares(self, openers: list[str]) -> Iterator[Work]:
        """A stage with a `goal_value` may have no tree at all."""
        goal = self.question.goal
        if self.problem.stage.goal_value is not None and not self.ledger.placed:
            for opener in openers:
                if opener not in self.session.spares and not self.drafts.costs:
                    yield self.problem.work(anytime.spare, opener, goal, FIRST_DRAFT_WORK)

    def _round(
        self,
        works: Iterable[Work],
        is_wanted: Callable[[], bool] | None = None,
        receive: Callable[[Any], None] | None = None,
    ) -> Plan:
        """Run them all and wait for them. Once `is_wanted` is false, it must stay so."""
        is_wanted, out = is_wanted or self._is_leading, 0

        def land(result: Any) -> None:
            nonlocal out
            out -= 1
            (receive or self.search.record)(result)

        for work in works:
            if not is_wanted():
                return
            out += 1
            yield Shard("draft", work, land, is_wanted)
        while out and is_wanted():
            yield None

    def _head_start(self, seconds: float) -> Plan:
        while self.session.elapsed() < min(seconds, (self.session.time_limit or math.inf) / 10):
            yield None

    def _pause(self, started: float) -> Plan:
        """With a spare at hand, a draft is less pressing and may well not exist."""
        share = PAUSE * (4 if self.session.spares and not self.drafts.costs else 1)
        end = time.monotonic() + share * (time.monotonic() - started)
        while time.monotonic() < end:
            yield None
