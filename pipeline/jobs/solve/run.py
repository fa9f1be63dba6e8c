"""Carrying a `solve` job from its checkpoints to its tables."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from wordlab.cluster.shard import Shard
from wordlab.engine.levels import spell_paths
from wordlab.engine.search import Paths
from wordlab.jobs.base import Columns, Conclusion
from wordlab.jobs.progress import Progress
from wordlab.jobs.runner import Runner
from wordlab.jobs.solve.job import Solution, SolveJob, solution
from wordlab.jobs.solve.ledger import Ledger, total_of
from wordlab.jobs.solve.memory import table_bytes
from wordlab.jobs.solve.planner import Planner
from wordlab.jobs.solve.polish import Polisher
from wordlab.jobs.solve.shards import Findings, Problem


def solve(runner: Runner, job: SolveJob, memory: int | None, time_limit: float | None) -> Solution:
    is_finished, _ = runner.inspect(job)
    if not is_finished and (unfinished := _Proof(runner, job, memory).run(time_limit)):
        return unfinished
    tree = runner.read(job, "trees")["path"].to_pylist()
    return solution(job, runner.read(job, "solutions"), tree, finished=True)


class _Proof:
    def __init__(self, runner: Runner, job: SolveJob, memory: int | None) -> None:
        self.runner, self.job, self.started = runner, job, time.monotonic()
        runner.report(Progress("solve", 0, len(job.openers or job.game.guesses)))
        self.dispatcher = runner.dispatcher()
        least_memory = min(member.memory for member in self.dispatcher.muster().members.values())
        self.problem = Problem(job.position.history, table_bytes(job.game, memory, least_memory))
        self.ledger = Ledger(self._survey(), job.top, job.bound)
        earlier = [finding for found in runner.results.checkpoints(job.key) for finding in found]
        for finding in sorted(earlier, key=lambda finding: "solved" in finding):  # buckets last
            self.ledger.enter(finding)
        self._report()

    def run(self, time_limit: float | None) -> Solution | None:
        """Finish the job, or return what is known when the time is up."""
        deadline = time.monotonic() + (float("inf") if time_limit is None else time_limit)

        def dispatch(next_shard: Callable[[], Shard | None]) -> bool:
            return self.dispatcher.run(self.job.game, next_shard, deadline=deadline)

        def threads() -> int:
            return self.dispatcher.roster.threads

        words, drafting = self.job.game.guesses, time_limit is not None
        planner = Planner(self.problem, self.ledger, words, threads, self._record, drafting)
        tree: Paths | None = [] if dispatch(planner.next_shard) else None
        if tree is not None and self.ledger.ranking:
            tree = Polisher(self.problem, self.ledger, self.job.position, self._record).tree(
                dispatch
            )
        if tree is None:
            return self._so_far()
        self._finish(tree)
        return None

    def _survey(self) -> list[tuple[int, int]]:
        """Every worker is asked and the first answer taken, so that all get ready at once."""
        answers: list[list[tuple[int, int]]] = []
        work = partial(self.problem.survey, named=self.job.openers)
        members = self.dispatcher.roster.members
        shards = [Shard("survey", work, answers.append, lambda: not answers) for _ in members]
        self.dispatcher.run(self.job.game, lambda: shards.pop() if shards else None)
        return answers[0]

    def _record(self, findings: Findings) -> None:
        self.runner.results.checkpoint(self.job.key, findings)
        for finding in findings:
            self.ledger.enter(finding)
        self._report()

    def _report(self, now: bool = False) -> None:
        closed, total = self.ledger.closed(), len(self.ledger.lower)
        draft = self.ledger.best_draft()
        leaders = self.ledger.ranking[:1] + ([(total_of(draft), draft[0][0])] if draft else [])
        best = [f"best {self.job.game.guesses[w]} {n:,}" for n, w in sorted(leaders)]
        self.runner.report(Progress("solve", closed, total, best[0] if best else ""))
        self.runner.note(self.job, closed, total, now)

    def _finish(self, tree: Paths) -> None:
        paths, writer = self._spell(tree), partial(self.job.writer, after=self.job.after)
        conclusions = [Conclusion(writer("solutions"), self._columns(self.ledger.final_rows()))]
        if paths:
            columns = {"answer": [path[-1] for path in paths], "path": paths}
            conclusions.append(Conclusion(writer("trees"), columns))
        self.runner.finish(self.job, self.started, conclusions)

    def _so_far(self) -> Solution:
        self._report(now=True)
        writer = self.job.writer("solutions", after=self.job.after)
        rows = writer.rows(self._columns(self.ledger.rows_so_far()))
        return solution(self.job, rows, self._spell(self.ledger.best_draft()), finished=False)

    def _columns(self, rows: list[tuple[int, int | None, int | None, str]]) -> Columns:
        openers, *rest = zip(*rows, strict=True)
        words: list[Any] = [self.job.game.guesses[opener] for opener in openers]
        return dict(zip(("guess", "total", "lower_bound", "status"), [words, *rest], strict=True))

    def _spell(self, tree: Paths) -> list[list[str]]:
        return spell_paths(self.job.game, sorted(tree, key=lambda path: path[-1]))
