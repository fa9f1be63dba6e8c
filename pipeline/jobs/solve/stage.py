"""Running one stage of a question, from its checkpoints."""

from collections.abc import Collection
from functools import partial
from typing import Any

from wordlab.engine.canonical import canonical_tree
from wordlab.engine.search import IMPOSSIBLE
from wordlab.jobs.progress import Progress
from wordlab.jobs.solve.buckets import BranchSearch
from wordlab.jobs.solve.drafter import Drafter
from wordlab.jobs.solve.drafts import Drafts
from wordlab.jobs.solve.ledger import Ledger, in_order, in_words
from wordlab.jobs.solve.planner import Books, Planner
from wordlab.jobs.solve.session import Session
from wordlab.jobs.solve.shards import Findings
from wordlab.jobs.solve.subtrees import Subtrees
from wordlab.jobs.solve.unproven import Best, gap
from wordlab.model.question import Stage
from wordlab.model.tree import Tree

NO_TREE = Tree([])


class StageRun:
    """Fills the places that earlier stages have left, from the candidates not `placed` there.

    If they found the `winner`, only lesser places are open.
    """

    drafter_class = Drafter

    def __init__(
        self, session: Session, stage: Stage, placed: Collection[str], winner: Best | None
    ) -> None:
        self.session, self.stage, self.question = session, stage, session.job.question
        question, self.problem, self.winner = self.question, session.problem(stage), winner
        bounds = session.first_answer(
            "survey", partial(self.problem.survey, named=question.openers)
        )
        units = {unit: least for unit, least in bounds.items() if unit not in placed}
        top = min(question.top or question.candidates, question.candidates) - len(placed)
        bound = question.bound if stage.goal_value is None else None
        self.ledger = Ledger(question.game, units, top, bound, placed)
        self.drafts = Drafts(question.position, stage)
        self._label, self._folder = self._checkpoint_label(), f"/{stage.cost}-{stage.limit}"
        earlier = [one for one in session.earlier if one.get("stage") == self._label]
        self._enter([in_words(question.game, finding) for finding in in_order(earlier)])
        self.report()

    def settle(self) -> list[tuple[int, str]]:
        """The cost and the opener of each place that is filled here."""
        books = Books(self.problem, self.ledger, self.session.threads, self._record)
        planner = self._planner(books)
        drafter = self.drafter_class(self.session, books, self.drafts)
        self.session.dispatch(lambda: drafter.next_shard() or planner.next_shard())
        return self.ledger.ranking[: self.ledger.top]

    def tree(self, opener: str) -> Tree:
        position = self.question.position
        given = self.session, self.problem, position, self.ledger, self._record, self._folder
        return canonical_tree(position, opener, self.stage, Subtrees(*given, opener).find)

    def in_goal(self, least: int) -> int:
        """A bound on the stage's cost as one on the goal's column."""
        value = self.stage.goal_value
        return least if value is None else value + (least >= IMPOSSIBLE)

    def best(self) -> Best:
        if self.winner:
            return self.winner
        question, least = self.question, self.in_goal(self.ledger.least())
        trees = [(opener, self.drafts.tree(opener)) for opener in self.drafts.best(1)]
        trees += self.session.spares.items()
        counting = [
            one for one in trees if question.merit(one[1])[0] < (question.bound or IMPOSSIBLE)
        ]
        opener, tree = min(
            counting, key=lambda one: (question.merit(one[1]), one[0]), default=(None, NO_TREE)
        )
        return Best(opener, tree, least if least < IMPOSSIBLE else None)

    def report(self, now: bool = False) -> None:
        session, closed, total = self.session, self.ledger.closed(), len(self.ledger.lower)
        value = self.stage.goal_value
        title = "solve" if value is None else f"solve, {self.question.goal} {value}"
        session.runner.report(Progress(title, closed, total, self._note()))
        session.runner.note(session.job, closed, total, now)
        if now or session.unproven.is_due():
            session.unproven.write(self.best())

    def _note(self) -> str:
        """The best, the bound and the gap: of this stage's cost, once it has a tree."""
        least, goal = self.ledger.least(), ""
        drafted = [(self.drafts.costs[opener], opener) for opener in self.drafts.best(1)]
        leaders = [one for one in self.ledger.ranking[:1] + drafted if one[0] < self.ledger.bound]
        if not leaders:
            opener, tree, _ = self.best()
            if not opener:
                is_telling = self.stage.goal_value is None and 0 < least < IMPOSSIBLE
                return f"at least {least:,}" if is_telling else ""
            leaders, goal = [(self.question.merit(tree)[0], opener)], f"{self.question.goal} "
            least = min(self.in_goal(least), leaders[0][0])
        value, opener = min(leaders)
        return f"best {opener} {goal}{value:,}, at least {least:,}, gap {gap(value, least)}"

    def _planner(self, books: Books) -> Planner:
        return Planner(books, nest=partial(BranchSearch, self.session, self._folder))

    def _checkpoint_label(self) -> list[Any] | None:
        """Which findings are this stage's. Stored checkpoints have these labels, so they stay."""
        return None if self.question.goal == "total" else [*self.stage, None]

    def _record(self, findings: Findings) -> None:
        label = {} if self._label is None else {"stage": self._label}
        self.session.checkpoint([finding | label for finding in findings])
        self.session.keep_spares(findings)
        self._enter(findings)
        self.report()

    def _enter(self, findings: Findings) -> None:
        for finding in findings:
            self.ledger.enter(finding)
            self.drafts.enter(finding)
        # Enough real trees cost this little to fill the places, so no opener that costs more can.
        for last in self.drafts.best(self.ledger.top)[self.ledger.top - 1 :]:
            self.ledger.cut_off(self.drafts.costs[last] + 1)
