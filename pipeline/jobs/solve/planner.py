"""Which shard to run next, until every candidate is exact or beaten."""

from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Protocol

from wordlab.cluster.shard import Shard
from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.solve.ledger import Ledger
from wordlab.jobs.solve.shards import Batch, Findings, Problem

# In the search's units of work, of which it does about a million a second.
WORK_BEFORE_SPLITTING = 2_000_000
WORK_WHEN_CORES_IDLE = 100_000
WORK_BEFORE_NESTING = 4_000_000
LEAST_BATCH_SECONDS = 0.1  # a shorter one would cost too much to hand out
THREADS_KEPT_BUSY = 25  # by one client, with batches that short; more need longer ones
BATCH_GROWTH = 4
LIKELY_OPENERS = 100  # and two more for each place asked for


class Books(NamedTuple):
    """What a planner works from, and where it records what its shards find."""

    problem: Problem
    ledger: Ledger
    threads: Callable[[], int]
    record: Callable[[Findings], None]


class Nested(Protocol):
    def next_shard(self) -> Shard | None: ...


class Planner:
    """`nest(planner, opener, reply)` begins the search of a bucket that is too much for a shard."""

    def __init__(
        self,
        books: Books,
        nest: Callable[["Planner", str, int], Nested] | None = None,
    ) -> None:
        self.problem, self.ledger, self.threads, self.record = books
        self.waiting = deque(filter(self._is_due, _in_order(self.ledger)))
        self.last_batch, self.openers_done, self.seconds_spent, self.batches_out = 0, 0, 0.0, 0
        self.branches_out: set[tuple[str, int]] = set()
        self.nest, self.nested = nest, dict[tuple[str, int], Nested]()

    def next_shard(self) -> Shard | None:
        """Branches of one opener prune each other best in turn, so only idle cores double up."""
        shard = self._of_nested() or self._branch(alone=True) or self._batch()
        return shard or self._branch(alone=False)

    def is_wanted(self, opener: str, reply: int) -> bool:
        return self.ledger.is_open(opener) and not self.ledger.splits[opener].branches[reply].solved

    def beta_of(self, opener: str, reply: int) -> int:
        """The total of the bucket that puts the opener out."""
        split, beta = self.ledger.splits[opener], self.ledger.beta
        return beta - (split.total - split.branches[reply].total) * (beta < IMPOSSIBLE)

    def _of_nested(self) -> Shard | None:
        for branch, search in list(self.nested.items()):
            if self.is_wanted(*branch) and (shard := search.next_shard()):
                return shard
            if not self.is_wanted(*branch):
                del self.nested[branch]
                self.branches_out.remove(branch)
        return None

    def _is_due(self, opener: str) -> bool:
        return self.ledger.is_open(opener) and opener not in self.ledger.splits

    def _batch_size(self) -> int:
        """Batches grow while they are finished in time, and shrink so that all end together."""
        share = len(self.waiting) // (2 * self.threads())
        pace = self.openers_done / self.seconds_spent if self.seconds_spent else 0
        least = LEAST_BATCH_SECONDS * max(1, self.threads() / THREADS_KEPT_BUSY)
        return max(1, int(pace * least), min(BATCH_GROWTH * self.last_batch, share))

    def _batch(self) -> Shard | None:
        size, openers = self._batch_size(), list[str]()
        while self.waiting and len(openers) < size:
            if self._is_due(opener := self.waiting.popleft()):
                openers.append(opener)
        if not openers:
            return None

        def receive(done: Batch) -> None:
            self.batches_out -= 1
            self.last_batch = len(done.findings)
            self.openers_done += self.last_batch
            self.seconds_spent += done.seconds
            self.waiting.extendleft(reversed(openers[self.last_batch :]))
            self.record(done.findings)

        self.batches_out += 1
        return Shard("openers", self._work_on(openers), receive)

    def _work_on(self, openers: list[str]) -> Callable[[Any], Batch]:
        cores_idle = len(self.waiting) < self.threads() - 1
        work = WORK_WHEN_CORES_IDLE if cores_idle else WORK_BEFORE_SPLITTING
        return partial(self.problem.batch, openers=openers, beta=self.ledger.beta, work=work)

    def _branch(self, alone: bool) -> Shard | None:
        busy = Counter(opener for opener, _ in self.branches_out)
        for opener, split in self.ledger.splits.items():
            if not self.ledger.is_open(opener) or (alone and busy[opener]):
                continue
            # In turn, the smallest raise the bound most cheaply. Side by side, the largest is the
            # one that the others would be left waiting for.
            for branch in sorted(split.branches.values(), key=lambda b: b.size, reverse=not alone):
                if not branch.solved and (opener, branch.reply) not in self.branches_out:
                    return self._branch_shard(opener, branch.reply)
        return None

    def _branch_shard(self, opener: str, reply: int) -> Shard | None:
        def receive(finding: dict[str, Any]) -> None:
            self.branches_out.remove((opener, reply))
            self.record([finding])

        self.branches_out.add((opener, reply))
        if self.nest and reply in self.ledger.splits[opener].large:
            self.nested[opener, reply] = self.nest(self, opener, reply)
            return self.nested[opener, reply].next_shard()
        beta, budget = self.beta_of(opener, reply), WORK_BEFORE_NESTING if self.nest else None
        work = partial(self.problem.branch, opener=opener, reply=reply, beta=beta, work=budget)
        return Shard("bucket", work, receive, lambda: self.ledger.is_open(opener))


class BoundPlanner(Planner):
    """Raises every opener's bound to a `target`, as far as that takes no search."""

    def __init__(self, books: Books, target: int) -> None:
        self.target = target
        super().__init__(books)

    def next_shard(self) -> Shard | None:
        return self._batch()

    def _is_due(self, opener: str) -> bool:
        return self.ledger.is_open(opener) and self.ledger.lower[opener] < self.target

    def _work_on(self, openers: list[str]) -> Callable[[Any], Batch]:
        return partial(self.problem.bounds, openers=openers, beta=self.target)


def _in_order(ledger: Ledger) -> list[str]:
    """The likely winners go first, to set the bound. The rest go by their letters: such neighbours
    have buckets in common, and a batch keeps them with the one worker whose table knows those."""
    openers, likely = list(ledger.lower), LIKELY_OPENERS + 2 * ledger.top
    counts = Counter("".join(ledger.game.guesses))
    places = {letter: place for place, (letter, _) in enumerate(counts.most_common())}

    def letters(opener: str) -> list[int]:
        return sorted({places.get(letter, 0) for letter in opener})

    return openers[:likely] + sorted(filter(ledger.is_open, openers[likely:]), key=letters)
