"""What the stages of one run of `solve` share: the workers, the clock and the checkpoints."""

import math
import time
from bisect import bisect_left
from collections.abc import Callable
from typing import Any, TypeVar

from wordlab.cluster.shard import Shard
from wordlab.jobs.progress import Progress
from wordlab.jobs.runner import Runner
from wordlab.jobs.solve.job import SolveJob
from wordlab.jobs.solve.memory import table_bytes
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.jobs.solve.unproven import Unproven
from wordlab.model.question import Stage
from wordlab.model.tree import Tree

# Seconds before a bucket is shared out: fewer, the more cores may be waiting for it.
LEAST_PATIENCE, MOST_PATIENCE, IDLE_CORE_SECONDS = 1.0, 4.0, 16.0

Answer = TypeVar("Answer")


class TimeUpError(Exception):
    pass


class Session:
    def __init__(
        self, runner: Runner, job: SolveJob, memory: int | None, time_limit: float | None
    ) -> None:
        self.runner, self.job, self.time_limit = runner, job, time_limit
        self.started = time.monotonic()
        runner.report(Progress("solve", 0, len(job.question.openers or job.game.guesses)))
        self._dispatcher = runner.dispatcher()
        workers = self._dispatcher.muster().members.values()
        least, threads = min(one.memory for one in workers), max(one.threads for one in workers)
        self._table_bytes = table_bytes(job.game, memory, least, threads)
        self._clock_started: float | None = None
        self.spares: dict[str, Tree] = {}  # by opener: trees that need not meet a stage's limit
        self.unproven = Unproven(runner.results, job)
        self.earlier = self.checkpoints()
        self.keep_spares(self.earlier)

    def problem(self, stage: Stage) -> Problem:
        patience = max(LEAST_PATIENCE, min(MOST_PATIENCE, IDLE_CORE_SECONDS / self.threads()))
        return Problem(self.job.question.position.history, stage, self._table_bytes, patience)

    def threads(self) -> int:
        return self._dispatcher.roster.threads

    def keep_spares(self, findings: Findings) -> None:
        for finding in (one for one in findings if "spare" in one):
            opener, tree = finding["opener"], self.job.game.tree(finding["spare"])
            self.spares[opener] = min(
                self.spares.get(opener, tree), tree, key=self.job.question.merit
            )

    def checkpoint(self, findings: Findings, folder: str = "") -> None:
        self.runner.results.checkpoint(self.job.key + folder, findings)

    def checkpoints(self, folder: str = "") -> Findings:
        stored = self.runner.results.checkpoints(self.job.key + folder)
        return [finding for findings in stored for finding in findings]

    def folder(self, parent: str, opener: str, reply: int) -> str:
        """For the checkpoints of one bucket. Not every word can name a file."""
        return f"{parent}/{bisect_left(self.job.game.guesses, opener)}-{reply}"

    def forget(self, folder: str) -> None:
        self.runner.results.clear_work(self.job.key + folder)

    def elapsed(self) -> float:
        """Seconds on the clock, which the first `dispatch` starts."""
        return 0 if self._clock_started is None else time.monotonic() - self._clock_started

    def dispatch(self, next_shard: Callable[[], Shard | None], queued: int = 0) -> None:
        """Run all the shards, or raise `TimeUpError`."""
        if self._clock_started is None:
            self._clock_started = time.monotonic()
        deadline = self._clock_started + (math.inf if self.time_limit is None else self.time_limit)
        if not self._dispatcher.run(self.job.game, next_shard, queued=queued, deadline=deadline):
            raise TimeUpError

    def first_answer(self, name: str, work: Callable[[Any], Answer]) -> Answer:
        """Off the clock. Every worker is asked, so that all get ready at once."""
        answers: list[Answer] = []
        count = len(self._dispatcher.roster.members)
        shards = [Shard(name, work, answers.append, lambda: not answers) for _ in range(count)]
        self._dispatcher.run(self.job.game, lambda: shards.pop() if shards else None)
        return answers[0]
