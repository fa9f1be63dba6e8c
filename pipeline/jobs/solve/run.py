"""Carrying a `solve` job from its checkpoints to its tables."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from wordlab.cluster.shard import Shard
from wordlab.engine.canonical import Wanted, canonical_tree
from wordlab.jobs.base import Columns, Conclusion
from wordlab.jobs.progress import Progress
from wordlab.jobs.runner import Runner
from wordlab.jobs.solve.job import Solution, SolveJob, solution
from wordlab.jobs.solve.ledger import Ledger, Row
from wordlab.jobs.solve.memory import table_bytes
from wordlab.jobs.solve.planner import Planner
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.model.question import Question
from wordlab.model.tree import Tree

ANSWERS_PER_SHARD = 400  # of the winner's tree


def solve(
    runner: Runner, question: Question, memory: int | None, time_limit: float | None
) -> Solution:
    job = SolveJob.of(question)
    is_finished, _ = runner.inspect(job)
    if not is_finished:
        proof = _Proof(runner, job, memory)
        try:
            proof.finish(time_limit)
        except _TimeUpError:
            return proof.so_far()
    tree = Tree(runner.read(job, "trees")["path"].to_pylist())
    return solution(question, runner.read(job, "solutions"), tree, finished=True)


class _TimeUpError(Exception):
    pass


class _Proof:
    def __init__(self, runner: Runner, job: SolveJob, memory: int | None) -> None:
        self.runner, self.job, self.question = runner, job, job.question
        self.started = time.monotonic()
        runner.report(Progress("solve", 0, len(self.question.openers or job.game.guesses)))
        self.dispatcher = runner.dispatcher()
        least_memory = min(member.memory for member in self.dispatcher.muster().members.values())
        table = table_bytes(job.game, memory, least_memory)
        self.problem = Problem(self.question.position.history, table)
        self.ledger = Ledger(self.question, self._survey())
        earlier = [finding for found in runner.results.checkpoints(job.key) for finding in found]
        for finding in sorted(earlier, key=lambda finding: "solved" in finding):  # buckets last
            self.ledger.enter(finding)
        self._report()

    def finish(self, time_limit: float | None) -> None:
        def threads() -> int:
            return self.dispatcher.roster.threads

        self.deadline = time.monotonic() + (float("inf") if time_limit is None else time_limit)
        planner = Planner(self.problem, self.ledger, threads, self._record, time_limit is not None)
        self._dispatch(planner.next_shard)
        tree = Tree([])
        for _, winner in self.ledger.ranking[:1]:
            word = self.job.game.guesses[winner]
            tree = canonical_tree(self.question.position, word, partial(self._subtrees, winner))
        self._store(tree)

    def _dispatch(self, next_shard: Callable[[], Shard | None]) -> None:
        if not self.dispatcher.run(self.job.game, next_shard, deadline=self.deadline):
            raise _TimeUpError

    def _subtrees(
        self, opener: int, limit: int | None, wanted: dict[int, Wanted]
    ) -> dict[int, Tree]:
        known, keys = self.ledger.subtrees, {reply: (opener, limit, reply) for reply in wanted}
        waiting = [reply for reply in wanted if keys[reply] not in known]

        def is_possible() -> bool:
            return all(known[key] for key in keys.values() if key in known)

        def next_shard() -> Shard | None:
            group: dict[int, Wanted] = {}
            while waiting and sum(one.size for one in group.values()) < ANSWERS_PER_SHARD:
                reply = waiting.pop(0)
                group[reply] = wanted[reply]
            work = partial(self.problem.subtrees, opener=opener, limit=limit, wanted=group)
            return (
                Shard("tree", work, self._record, is_possible) if group and is_possible() else None
            )

        self._dispatch(next_shard)
        return {reply: known[key] for reply, key in keys.items() if key in known}

    def so_far(self) -> Solution:
        self._report(now=True)
        writer = self.job.writer("solutions", after=self.question.after)
        rows = writer.rows(self._columns(self.ledger.rows_so_far()))
        return solution(self.question, rows, self.ledger.best_draft(), finished=False)

    def _survey(self) -> list[tuple[int, int]]:
        """Every worker is asked and the first answer taken, so that all get ready at once."""
        answers: list[list[tuple[int, int]]] = []
        work = partial(self.problem.survey, named=self.question.openers)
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
        leaders = [(n, self.job.game.guesses[opener]) for n, opener in self.ledger.ranking[:1]]
        if draft := self.ledger.best_draft():
            leaders.append((draft.total, draft.guess))
        best = [f"best {word} {n:,}" for n, word in sorted(leaders)]
        self.runner.report(Progress("solve", closed, total, best[0] if best else ""))
        self.runner.note(self.job, closed, total, now)

    def _store(self, tree: Tree) -> None:
        writer = partial(self.job.writer, after=self.question.after)
        conclusions = [Conclusion(writer("solutions"), self._columns(self.ledger.final_rows()))]
        if tree:
            columns = {"answer": tree.answers, "path": tree.paths}
            conclusions.append(Conclusion(writer("trees"), columns))
        self.runner.finish(self.job, self.started, conclusions)

    def _columns(self, rows: list[Row]) -> Columns:
        openers, *rest = zip(*rows, strict=True)
        words: list[Any] = [self.job.game.guesses[opener] for opener in openers]
        return dict(zip(("guess", "total", "lower_bound", "status"), [words, *rest], strict=True))
