"""What the stages of one run of `solve` share: the workers, the clock and the checkpoints."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from wordlab.cluster.shard import Shard
from wordlab.jobs.progress import Progress
from wordlab.jobs.runner import Runner
from wordlab.jobs.solve.job import SolveJob
from wordlab.jobs.solve.memory import table_bytes
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.model.question import Stage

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
        least_memory = min(member.memory for member in self._dispatcher.muster().members.values())
        self._table_bytes = table_bytes(job.game, memory, least_memory)
        self._deadline: float | None = None
        self.earlier = [one for found in runner.results.checkpoints(job.key) for one in found]

    def problem(self, stage: Stage) -> Problem:
        return Problem(self.job.question.position.history, stage, self._table_bytes)

    def threads(self) -> int:
        return self._dispatcher.roster.threads

    def checkpoint(self, findings: Findings) -> None:
        self.runner.results.checkpoint(self.job.key, findings)

    def dispatch(self, next_shard: Callable[[], Shard | None]) -> None:
        """Run all the shards, or raise `TimeUpError`. The first call starts the clock."""
        if self._deadline is None:
            allowed = float("inf") if self.time_limit is None else self.time_limit
            self._deadline = time.monotonic() + allowed
        if not self._dispatcher.run(self.job.game, next_shard, deadline=self._deadline):
            raise TimeUpError

    def first_answer(self, name: str, work: Callable[[Any], Answer], copies: int = 0) -> Answer:
        """Off the clock. By default every worker is asked, so that all get ready at once."""
        answers: list[Answer] = []
        count = copies or len(self._dispatcher.roster.members)
        shards = [Shard(name, work, answers.append, lambda: not answers) for _ in range(count)]
        self._dispatcher.run(self.job.game, lambda: shards.pop() if shards else None)
        return answers[0]
