"""What workers do for `solve`. Findings are plain JSON values, and speak in words."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

from wordlab.engine import canonical
from wordlab.engine.levels import branches, play_opening
from wordlab.engine.openers import Estimate, estimate, must_lose, splitting, survey, unwinnable
from wordlab.engine.search import IMPOSSIBLE, OutOfWorkError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.model.game import Position
from wordlab.model.question import Stage
from wordlab.model.rules import Turn

BATCH_SECONDS = 2.0
DISMISSED = 256  # openers in one call of the search, at most
BUCKET_WIDTHS = 1, 4, 16  # of the drafts that give a large bucket its first cut-off

Finding = dict[str, Any]
Findings = list[Finding]
Named = tuple[str, ...] | None  # candidates, or all the legal guesses


class BucketSurvey(NamedTuple):
    bounds: dict[str, int]
    drafted: int  # the total of some tree, or `IMPOSSIBLE` if none was found


class Batch(NamedTuple):
    findings: Findings  # one for each opener done, which may not be all that were given
    seconds: float


@dataclass(frozen=True)
class Problem:
    """One stage of a question, or the bucket at the end of a `path` of guesses and replies from its
    position. Each public method that takes a workspace is one kind of shard."""

    history: tuple[Turn, ...]
    stage: Stage
    table_bytes: int
    patience: float | None = None  # seconds for a bucket that is allowed only so much work
    path: tuple[tuple[str, int], ...] = ()

    def after(self, opener: str, reply: int) -> "Problem":
        return replace(self, path=(*self.path, (opener, reply)))

    def survey(self, workspace: Workspace, named: Named) -> dict[str, int]:
        """A bound for each candidate, likeliest first."""
        solver, position = self.solver(workspace), self.level(workspace)
        with solver.budget():  # any search will do, to compile before the clock starts
            solver.minimising("total").least(
                position, 2 * int(workspace.weights[position.answers].sum())
            )
        firsts = self.words(workspace, named and tuple(one.split()[0] for one in named))
        order, bounds = survey(solver, position, firsts)
        names = named or [workspace.game.guesses[guess] for guess in firsts.tolist()]
        return dict(zip([names[i] for i in order.tolist()], bounds[order].tolist(), strict=True))

    def survey_bucket(self, workspace: Workspace, work: int) -> BucketSurvey:
        solver, position, drafted = self.solver(workspace), self.level(workspace), IMPOSSIBLE
        guesses = splitting(solver, position, self.words(workspace, None))
        order, bounds = survey(solver, position, guesses)
        with solver.attempt(work):
            for width in BUCKET_WIDTHS:
                drafted = min(drafted, solver.least(position, width=width).total)
                if drafted >= IMPOSSIBLE:  # which a narrowed search says only if it is so
                    bounds[:] = IMPOSSIBLE
                    break
        names = [workspace.game.guesses[guess] for guess in guesses[order].tolist()]
        return BucketSurvey(dict(zip(names, bounds[order].tolist(), strict=True)), drafted)

    def bounds(self, workspace: Workspace, openers: list[str], beta: int) -> Batch:
        """Raise each opener's bound towards `beta`, without searching any of its buckets."""
        solver, position = self.solver(workspace), self.level(workspace)

        def bound(opener: str) -> Finding:
            with solver.budget():
                total = solver.enter(position).bound_opening(workspace.opening(opener), beta)
            return {"opener": opener, "total": total, "exact": False}

        return for_a_while(map(bound, openers))

    def batch(self, workspace: Workspace, openers: list[str], beta: int, work: int) -> Batch:
        """Settle openers in turn. A single word that needs more than `work` is split."""
        solver, position = self.solver(workspace), self.level(workspace)

        def settle(opener: str) -> Finding:
            opening = workspace.opening(opener)
            if self._is_refuted(solver, position, opening, beta, work):
                found = Estimate(IMPOSSIBLE, [])
            else:
                with solver.budget():
                    allowed = (None, None) if opening[1:] else (work, BATCH_SECONDS)
                    found = estimate(solver, position, opening, beta, 0, *allowed)
            if found.is_settled:
                return {"opener": opener, "total": found.total, "exact": found.total < beta}
            rest = found.total - sum(branch.total for branch in found.branches)
            return {"opener": opener, "rest": rest, "branches": found.branches}

        def settle_all() -> Iterator[Finding]:
            guesses, done = workspace.guess_numbers(openers), 0
            while done < len(openers):
                with solver.budget():
                    bounds = solver.enter(position).dismiss(guesses[done : done + DISMISSED], beta)
                for opener, total in zip(openers[done : done + len(bounds)], bounds, strict=True):
                    yield {"opener": opener, "total": total, "exact": False}
                if not bounds:
                    yield settle(openers[done])
                done += len(bounds) or 1

        is_plain = beta < IMPOSSIBLE and not any(" " in opener for opener in openers)
        return for_a_while(settle_all() if is_plain else map(settle, openers))

    def branch(
        self, workspace: Workspace, opener: str, reply: int, beta: int, work: int | None = None
    ) -> Finding:
        """One bucket of a hard opener. It is `large` if it needs more than `work`."""
        solver, about = self.solver(workspace), {"opener": opener, "reply": reply}
        level = play_opening(workspace, self.level(workspace), workspace.opening(opener))
        with suppress(OutOfWorkError), solver.budget(work), solver.deadline(self._seconds(work)):
            total, guess = solver.least(branches(level)[reply], beta)
            return about | {"total": total, "solved": guess is not None}
        return about | {"large": True}

    def subtrees(
        self,
        workspace: Workspace,
        opener: str,
        limit: int | None,
        wanted: dict[int, canonical.Wanted],
        work: int | None = None,
    ) -> Findings:
        solver = Solver(workspace, self.table_bytes, limit, self.stage.cost)
        found = canonical.subtrees(
            solver, self.level(workspace), opener, wanted, work, self._seconds(work)
        )
        about = {"opener": opener, "limit": limit}
        return [about | {"reply": reply, "subtree": tree.paths} for reply, tree in found.items()]

    def unwinnable(self, workspace: Workspace, opener: str) -> list[str]:
        solver = self.solver(workspace)
        with solver.budget():
            answers = unwinnable(solver, self.level(workspace), workspace.opening(opener))
        return [workspace.game.answers[answer] for answer in answers]

    def solver(self, workspace: Workspace) -> Solver:
        return Solver(workspace, self.table_bytes, self.stage.limit, self.stage.cost)

    def position(self, workspace: Workspace) -> Position:
        """The question's own."""
        start = Position.start(workspace.game)
        return workspace.shared(self.history, lambda: reduce(Position.after, self.history, start))

    def level(self, workspace: Workspace) -> Level:
        position = self.position(workspace)
        level = workspace.shared(("level", self.history), lambda: workspace.level(position))
        for guess, reply in self.path:
            level = branches(play_opening(workspace, level, workspace.opening(guess)))[reply]
        return level

    def words(self, workspace: Workspace, named: Named) -> Array:
        if named is None:
            return workspace.legal_guesses(self.level(workspace))
        return workspace.guess_numbers(named)

    def _seconds(self, work: int | None) -> float | None:
        return None if work is None else self.patience

    def _is_refuted(
        self, solver: Solver, position: Level, opening: list[int], beta: int, work: int
    ) -> bool:
        """With a `goal_value` there may well be no tree, and until one is found no bound cuts."""
        if self.stage.goal_value is not None and beta >= IMPOSSIBLE:
            with solver.attempt(work):
                return must_lose(solver, position, opening)
        return False


def for_a_while(finding_each: Iterator[Finding]) -> Batch:
    findings, started = Findings(), time.monotonic()
    for finding in finding_each:
        findings.append(finding)
        if time.monotonic() > started + BATCH_SECONDS:
            break
    return Batch(findings, time.monotonic() - started)
