"""What workers do for `solve`. Openers are guess numbers, and findings are plain JSON values."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordlab.engine.canonical import Wanted, subtrees
from wordlab.engine.levels import branch, next_level
from wordlab.engine.openers import cost, survey
from wordlab.engine.search import NoTreeError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.model.rules import Turn, reply_code

BATCH_SECONDS = 2.0

Findings = list[dict[str, Any]]


class Batch(NamedTuple):
    findings: Findings
    seconds: float


@dataclass(frozen=True)
class Problem:
    """Each method is one kind of shard."""

    history: tuple[Turn, ...]
    table_bytes: int

    def survey(self, workspace: Workspace, named: tuple[str, ...] | None) -> list[tuple[int, int]]:
        solver, position = self._solver(workspace), self._position(workspace)
        with solver.budget():
            solver.least(position, 2 * len(position.answers))  # compile before the clock starts
        if named is None:
            return survey(workspace, position, workspace.legal_guesses(position))
        return survey(workspace, position, workspace.guess_numbers(named))

    def batch(self, workspace: Workspace, openers: list[int], beta: int, work: int) -> Batch:
        """Settle openers in turn, for about `BATCH_SECONDS`."""
        solver, position = self._solver(workspace), self._position(workspace)
        findings, started = Findings(), time.monotonic()
        for opener in openers:
            with solver.budget():
                total, branches, is_settled = cost(solver, position, opener, beta, work=work)
            if is_settled:
                findings.append({"opener": opener, "total": total, "exact": total < beta})
            else:
                rest = total - sum(branch.total for branch in branches)
                findings.append({"opener": opener, "rest": rest, "branches": branches})
            if time.monotonic() > started + BATCH_SECONDS:
                break
        return Batch(findings, time.monotonic() - started)

    def branch(self, workspace: Workspace, opener: int, reply: int, beta: int) -> dict[str, Any]:
        """One bucket of a hard opener."""
        solver = self._solver(workspace)
        level = next_level(workspace, self._position(workspace), np.array([opener]))
        with solver.budget():
            total, guess = solver.least(branch(level, reply), beta)
        return {"opener": opener, "reply": reply, "total": total, "solved": guess is not None}

    def draft(self, workspace: Workspace, opener: int, width: int) -> dict[str, Any]:
        """Some tree from this opener, found by trying `width` guesses a position, or all if 0."""
        solver, paths = self._solver(workspace), None
        with solver.budget(), suppress(NoTreeError):
            paths = solver.opener_paths(self._position(workspace), opener, width)
        return {"opener": opener, "width": width, "tree": paths}

    def subtrees(
        self, workspace: Workspace, opener: int, limit: int | None, wanted: dict[int, Wanted]
    ) -> Findings:
        """For each reply, the canonical paths within the limit whose total is below its beta."""
        solver = Solver(workspace, self.table_bytes, limit)
        found = subtrees(solver, self._position(workspace), opener, wanted)
        about = {"opener": opener, "limit": limit}
        return [about | {"reply": reply, "subtree": paths} for reply, paths in found.items()]

    def _solver(self, workspace: Workspace) -> Solver:
        return Solver(workspace, self.table_bytes, workspace.game.max_guesses)

    def _position(self, workspace: Workspace) -> Level:
        level = workspace.start
        for turn in self.history:
            level = next_level(workspace, level, workspace.guess_numbers([turn.guess]))
            level = branch(level, reply_code(turn.reply))
        return level
