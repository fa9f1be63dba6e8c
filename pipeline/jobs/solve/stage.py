"""Running one stage of a question, from its checkpoints."""

from collections.abc import Collection
from functools import partial
from typing import Any

from wordlab.cluster.shard import Shard
from wordlab.engine.canonical import Wanted, canonical_tree
from wordlab.jobs.progress import Progress
from wordlab.jobs.solve.drafts import Drafter
from wordlab.jobs.solve.ledger import Ledger, in_words
from wordlab.jobs.solve.planner import PairPlanner, Planner
from wordlab.jobs.solve.session import Session
from wordlab.jobs.solve.shards import Findings, Survey
from wordlab.model.question import Stage
from wordlab.model.tree import Tree

ANSWERS_PER_SHARD = 400  # of the winner's tree


class StageRun:
    """Fills the places that earlier stages have left, from the candidates not `placed` there."""

    def __init__(self, session: Session, stage: Stage, placed: Collection[str]) -> None:
        self.session, self.stage, self.question = session, stage, session.job.question
        question, self.problem = self.question, session.problem(stage)
        self.are_pairs = question.opening_words > 1
        survey = session.first_answer(
            "survey", partial(self.problem.survey, named=question.openers)
        )
        units = {unit: least for unit, least in survey.bounds.items() if unit not in placed}
        top = min(question.top or question.candidates, question.candidates) - len(placed)
        bound = question.bound if stage.score is None else None
        self.ledger = Ledger(question.game, units, top, bound, placed)
        favourites = [] if self.are_pairs else list(units)
        self.drafter = Drafter(
            self.problem, self.ledger, question.position, favourites, self._record
        )
        self._label = self._checkpoint_label(survey)
        earlier = [one for one in session.earlier if one.get("stage") == self._label]
        for finding in sorted(earlier, key=lambda finding: "solved" in finding):  # buckets last
            self.ledger.enter(in_words(question.game, finding))
        self.report()

    def settle(self) -> list[tuple[int, str]]:
        """The cost and the opener of each place that is filled here."""
        given = self.problem, self.ledger, self.session.threads, self._record
        planner = PairPlanner(*given, self.question) if self.are_pairs else Planner(*given)
        if self.session.time_limit is None:
            self.session.dispatch(planner.next_shard)
        else:
            self.session.dispatch(lambda: self.drafter.next_shard() or planner.next_shard())
        return self.ledger.ranking[: self.ledger.top]

    def tree(self, opener: str) -> Tree:
        find = partial(self._subtrees, opener)
        return canonical_tree(self.question.position, opener, self.stage, find)

    def report(self, now: bool = False) -> None:
        closed, total = self.ledger.closed(), len(self.ledger.lower)
        leaders = self.ledger.ranking[:1] + [draft[:2] for draft in self.drafter.drafts()[:1]]
        best = [f"best {opener} {cost:,}" for cost, opener in sorted(leaders)]
        title = (
            "solve"
            if self.stage.score is None
            else f"solve, {self.question.goal} {self.stage.score}"
        )
        self.session.runner.report(Progress(title, closed, total, best[0] if best else ""))
        self.session.runner.note(self.session.job, closed, total, now)

    def _checkpoint_label(self, survey: Survey) -> list[Any] | None:
        """Which findings are this stage's. Work on pairs is kept only while they are shared out
        among first words in the same way."""
        if self.question.goal == "total" and not self.are_pairs:
            return None
        return [*self.stage, survey.ownership if self.are_pairs else None]

    def _record(self, findings: Findings) -> None:
        label = {} if self._label is None else {"stage": self._label}
        self.session.checkpoint([finding | label for finding in findings])
        for finding in findings:
            self.ledger.enter(finding)
        self.report()

    def _subtrees(
        self, opener: str, limit: int | None, wanted: dict[int, Wanted]
    ) -> dict[int, Tree]:
        known, keys = self.ledger.subtrees, {reply: (opener, limit, reply) for reply in wanted}
        waiting = [reply for reply in wanted if keys[reply] not in known]

        def is_possible() -> bool:
            return all(known[key] for key in keys.values() if key in known)

        def next_shard() -> Shard | None:
            group: dict[int, Wanted] = {}
            size = 0
            while waiting and size < ANSWERS_PER_SHARD:
                reply = waiting.pop(0)
                group[reply], size = wanted[reply], size + wanted[reply].size
            if not group or not is_possible():
                return None
            work = partial(self.problem.subtrees, opener=opener, limit=limit, wanted=group)
            return Shard("tree", work, self._record, is_possible)

        self.session.dispatch(next_shard)
        return {reply: known[key] for reply, key in keys.items() if key in known}
