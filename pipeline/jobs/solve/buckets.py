"""A bucket that is too much for one shard is searched as a position of its own.

It has a ledger, a planner and checkpoints, as a stage has, so all the workers share it and a stop
loses little of it. Its own large buckets are searched in the same way.
"""

from dataclasses import replace
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.solve.ledger import Ledger, in_order
from wordlab.jobs.solve.planner import Books, Planner
from wordlab.jobs.solve.session import Session
from wordlab.jobs.solve.shards import BucketSurvey, Findings, Problem

SURVEY_WORK = 1_000_000


class BucketSearch:
    """Finds the best guess if its total is below `beta`, and with `ties` the alphabetically first.

    Its checkpoints are in a `folder` of their own. `floor` is a known bound on its total.
    """

    def __init__(
        self, session: Session, problem: Problem, folder: str, beta: int, floor: int, ties: bool
    ) -> None:
        self.session, self.problem, self.folder = session, problem, folder
        self.beta, self.floor, self.ties = beta, floor, ties
        self.ledger = Ledger(session.job.game, {}, 1, None)
        self._planner: Planner | None = None
        self._is_begun = False

    def next_shard(self) -> Shard | None:
        if not self._is_begun:
            self._is_begun = True
            is_total_known = self.ties and self.beta < IMPOSSIBLE  # so no draft would cut more
            work = partial(self.problem.survey_bucket, work=0 if is_total_known else SURVEY_WORK)
            return Shard("survey", work, self._begin)
        return self._planner.next_shard() if self._planner else None

    def record(self, findings: Findings) -> None:
        self.session.checkpoint(findings, self.folder)
        for finding in findings:
            self.ledger.enter(finding)

    def _begin(self, survey: BucketSurvey) -> None:
        bounds = {guess: max(least, self.floor) for guess, least in survey.bounds.items()}
        self.ledger = Ledger(self.session.job.game, bounds, 1, self.beta, ties=self.ties)
        self.ledger.cut_off(survey.drafted + 1)
        for finding in in_order(self.session.checkpoints(self.folder)):
            self.ledger.enter(finding)
        nest = partial(BranchSearch, self.session, self.folder)
        books = Books(self.problem, self.ledger, self.session.threads, self.record)
        self._planner = Planner(books, nest)


class BranchSearch(BucketSearch):
    """For the total of an opener. It follows the opener's cut-off, and passes its bound back up."""

    def __init__(
        self, session: Session, folder: str, parent: Planner, opener: str, reply: int
    ) -> None:
        problem, known = parent.problem.after(opener, reply), parent.ledger.splits[opener]
        beta, floor = parent.beta_of(opener, reply), known.branches[reply].total
        super().__init__(
            session, problem, session.folder(folder, opener, reply), beta, floor, False
        )
        self._parent, self._branch = parent, (opener, reply)

    def next_shard(self) -> Shard | None:
        if self._planner and (beta := self._parent.beta_of(*self._branch)) < self.beta:
            self.beta = beta
            self.ledger.cut_off(beta)
            self._pass_up()
        shard = super().next_shard() if self._is_wanted() else None
        return shard and self._while_wanted(shard)

    def _while_wanted(self, shard: Shard) -> Shard:
        def receive(result: object) -> None:
            if self._is_wanted():
                shard.receive(result)

        return replace(
            shard, receive=receive, is_wanted=lambda: self._is_wanted() and shard.is_wanted()
        )

    def _is_wanted(self) -> bool:
        return self._parent.is_wanted(*self._branch)

    def record(self, findings: Findings) -> None:
        super().record(findings)
        self._pass_up()

    def _begin(self, survey: BucketSurvey) -> None:
        super()._begin(survey)
        self._pass_up()

    def _pass_up(self) -> None:
        """Some guess must be played, so the least of their bounds holds for the bucket. It is the
        total once a guess is known to reach it."""
        least, (opener, reply) = min(min(self.ledger.lower.values()), IMPOSSIBLE), self._branch
        is_solved = any(total == least for total, _ in self.ledger.ranking[:1])
        if is_solved or least > self.floor:
            self.floor = least
            self._parent.record(
                [{"opener": opener, "reply": reply, "total": least, "solved": is_solved}]
            )
        if not self._is_wanted():
            self.session.forget(self.folder)
