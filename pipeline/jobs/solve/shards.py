"""What workers do for `solve`. Findings are plain JSON values, and speak in words."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

from wordlab.engine import canonical, pairs
from wordlab.engine.levels import branches, play_opening
from wordlab.engine.openers import Estimate, estimate, must_lose, survey, unwinnable
from wordlab.engine.search import IMPOSSIBLE, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.jit import Array
from wordlab.model.game import Position
from wordlab.model.question import Stage
from wordlab.model.rules import Turn

BATCH_SECONDS = 2.0
LEAST_LIKELY_PAIRS = 12  # for each first word

Finding = dict[str, Any]
Findings = list[Finding]
Named = tuple[str, ...] | None  # candidates, or all the legal guesses


class Survey(NamedTuple):
    bounds: dict[str, int]  # of the candidates, likeliest first
    ownership: int


class Batch(NamedTuple):
    findings: Findings  # one for each opener done, which may not be all that were given
    seconds: float


@dataclass(frozen=True)
class Problem:
    """One stage of a question. Each public method is one kind of shard."""

    history: tuple[Turn, ...]
    stage: Stage
    table_bytes: int

    def survey(self, workspace: Workspace, named: Named) -> Survey:
        solver, position = self._solver(workspace), self._level(workspace)
        with solver.budget():  # any search will do, to compile before the clock starts
            solver.minimising("total").least(
                position, 2 * int(workspace.weights[position.answers].sum())
            )
        firsts = self._words(workspace, named and tuple(one.split()[0] for one in named))
        order, bounds = survey(solver, position, firsts)
        names = named or [workspace.game.guesses[guess] for guess in firsts.tolist()]
        ranked = zip([names[i] for i in order.tolist()], bounds[order].tolist(), strict=True)
        return Survey(dict(ranked), pairs.ownership(solver))

    def batch(self, workspace: Workspace, openers: list[str], beta: int, work: int) -> Batch:
        """Settle openers in turn. A single word that needs more than `work` is split."""
        solver, position = self._solver(workspace), self._level(workspace)

        def settle(opener: str) -> Finding:
            opening = workspace.opening(opener)
            if self._is_refuted(solver, position, opening, beta, work):
                found = Estimate(IMPOSSIBLE, [])
            else:
                with solver.budget():
                    found = estimate(
                        solver, position, opening, beta, 0, None if opening[1:] else work
                    )
            if found.is_settled:
                return {"opener": opener, "total": found.total, "exact": found.total < beta}
            rest = found.total - sum(branch.total for branch in found.branches)
            return {"opener": opener, "rest": rest, "branches": found.branches}

        return _for_a_while(settle, openers)

    def branch(self, workspace: Workspace, opener: str, reply: int, beta: int) -> Finding:
        """One bucket of a hard opener."""
        solver = self._solver(workspace)
        level = play_opening(workspace, self._level(workspace), workspace.opening(opener))
        with solver.budget():
            total, guess = solver.least(branches(level)[reply], beta)
        return {"opener": opener, "reply": reply, "total": total, "solved": guess is not None}

    def pairs(
        self,
        workspace: Workspace,
        firsts: list[str],
        named: Named,
        beta: int,
        top: int,
        every: bool,
    ) -> Batch:
        """For each first word, the `top` best totals below `beta`: of `every` pair that belongs to
        it, or else of a few likely ones."""
        solver, position = self._solver(workspace), self._level(workspace)
        words, spelt = self._words(workspace, named), workspace.game.guesses

        def sift(word: str) -> Finding:
            given = solver, position, workspace.guess_number(word), words, beta
            with solver.budget():
                if every:
                    found = pairs.own_pairs(*given)
                else:
                    found = pairs.likely_pairs(*given, max(top, LEAST_LIKELY_PAIRS))
            best = sorted((total, f"{spelt[a]} {spelt[b]}") for (a, b), total in found.items())
            return {"first": word, "pairs": best[:top], "every": every}

        return _for_a_while(sift, firsts)

    def draft(self, workspace: Workspace, opener: str, width: int) -> Finding:
        """Some tree from this opener, found by trying `width` guesses a position, or all if 0."""
        position = self._position(workspace)
        wanted = canonical.buckets(position, opener)
        found = canonical.subtrees(
            self._solver(workspace), self._level(workspace), opener, wanted, width
        )
        tree = canonical.joined(position, opener, self.stage, found)
        return {"opener": opener, "width": width, "tree": tree.paths}

    def subtrees(
        self,
        workspace: Workspace,
        opener: str,
        limit: int | None,
        wanted: dict[int, canonical.Wanted],
    ) -> Findings:
        solver = Solver(workspace, self.table_bytes, limit, self.stage.cost)
        found = canonical.subtrees(solver, self._level(workspace), opener, wanted)
        about = {"opener": opener, "limit": limit}
        return [about | {"reply": reply, "subtree": tree.paths} for reply, tree in found.items()]

    def unwinnable(self, workspace: Workspace, opener: str) -> list[str]:
        solver = self._solver(workspace)
        with solver.budget():
            answers = unwinnable(solver, self._level(workspace), workspace.opening(opener))
        return [workspace.game.answers[answer] for answer in answers]

    def _is_refuted(
        self, solver: Solver, position: Level, opening: list[int], beta: int, work: int
    ) -> bool:
        """A stage with a score may well have no tree, and until one is found no bound cuts."""
        if self.stage.score is not None and beta >= IMPOSSIBLE:
            with solver.attempt(work):
                return must_lose(solver, position, opening)
        return False

    def _solver(self, workspace: Workspace) -> Solver:
        return Solver(workspace, self.table_bytes, self.stage.limit, self.stage.cost)

    def _position(self, workspace: Workspace) -> Position:
        start = Position.start(workspace.game)
        return workspace.shared(self.history, lambda: reduce(Position.after, self.history, start))

    def _level(self, workspace: Workspace) -> Level:
        position = self._position(workspace)
        return workspace.shared(("level", self.history), lambda: workspace.level(position))

    def _words(self, workspace: Workspace, named: Named) -> Array:
        if named is None:
            return workspace.legal_guesses(self._level(workspace))
        return workspace.guess_numbers(named)


def _for_a_while(find: Callable[[str], Finding], subjects: Iterable[str]) -> Batch:
    findings, started = Findings(), time.monotonic()
    for subject in subjects:
        findings.append(find(subject))
        if time.monotonic() > started + BATCH_SECONDS:
            break
    return Batch(findings, time.monotonic() - started)
