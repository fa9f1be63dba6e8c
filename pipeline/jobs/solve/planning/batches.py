"""How many openers go out in one shard."""

from collections.abc import Callable, Iterable
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.jobs.solve.planning.session import Search
from wordlab.jobs.solve.planning.stretches import Stretch, Stretches
from wordlab.jobs.solve.work.problem import BATCH_SECONDS, Batch, Work

LEAST_BATCH_SECONDS = 0.1  # a shorter one would cost too much to hand out
THREADS_KEPT_BUSY = 16  # by one client, with batches that short
BATCH_GROWTH = 4


def least_seconds(threads: int) -> float:
    """Shorter shards on so many threads would come back faster than the client can replace them."""
    return LEAST_BATCH_SECONDS * max(1, threads / THREADS_KEPT_BUSY)


class Batches:
    """Hands out the openers that are still due, and takes back those that a batch leaves."""

    def __init__(
        self,
        search: Search,
        tiers: Iterable[Iterable[str]],
        work_on: Callable[[list[str]], Work],
        is_due: Callable[[str], bool],
        size: int | None = None,
    ) -> None:
        self.search, self.work_on, self.is_due, self.size = search, work_on, is_due, size
        self.waiting = Stretches(filter(is_due, openers) for openers in tiers)
        self.out, self.openers_done, self.seconds_spent = 0, 0, 0.0
        self.last_size = 0 if search.ledger.has_losers else BATCH_GROWTH  # no cut-off to wait for

    def are_done(self) -> bool:
        return not self.waiting and not self.out

    def next_shard(self) -> Shard | None:
        size, openers = self.size or self._fitting_size(), list[str]()
        while self.waiting:
            stretch = self.waiting.take()
            while stretch.openers and len(openers) < size:
                if self.is_due(opener := stretch.openers.popleft()):
                    openers.append(opener)
            if openers:
                self.out += 1
                receive = partial(self._receive, stretch, openers)
                return Shard("openers", self.work_on(openers), receive, home=stretch.home)
            self.waiting.give_back(stretch, [])
        return None

    def seconds(self) -> tuple[float, float]:
        """For each thread: those spent so far, and those still needed at that pace."""
        each = self.seconds_spent / self.openers_done if self.openers_done else BATCH_SECONDS
        threads = self.search.session.threads()
        return self.seconds_spent / threads, each * len(self.waiting) / threads

    def _receive(self, stretch: Stretch, openers: list[str], done: Batch) -> None:
        self.out -= 1
        self.last_size = len(done.findings)
        self.openers_done += self.last_size
        self.seconds_spent += done.seconds
        self.waiting.give_back(stretch, openers[self.last_size :])
        self.search.record(done.findings)

    def _fitting_size(self) -> int:
        """Batches grow while they are finished in time, and shrink so that all end together."""
        share = len(self.waiting) // (2 * self.search.session.threads())
        pace = self.openers_done / self.seconds_spent if self.seconds_spent else 0
        least = int(pace * least_seconds(self.out))
        return max(1, least, min(BATCH_GROWTH * self.last_size, share))
