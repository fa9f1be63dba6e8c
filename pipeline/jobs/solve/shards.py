"""What workers do for `solve`. Openers are guess numbers, and findings are plain JSON values."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from wordlab.engine.levels import next_level, select
from wordlab.engine.search import NoTreeError, Solver, searching
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.kernels.search.searcher import HaltedError, Searcher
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
        """The candidates, likeliest first, each with a first lower bound on its total."""
        position = self._position(workspace)
        legal = workspace.legal_guesses(position)
        guesses = legal if named is None else workspace.guess_numbers(named)
        measures = workspace.measure(guesses, position.answers)
        scores = measures["buckets"] + np.isin(guesses, workspace.columns[position.answers])
        order = np.lexsort((measures["weight"], -scores))
        bounds = 3 * len(position.answers) - scores  # the search's `score_bound`
        with searching(workspace):
            self._solver(workspace).enter(position).solve(2 * len(position.answers))  # compile now
        return list(zip(guesses[order].tolist(), bounds[order].tolist(), strict=True))

    def batch(self, workspace: Workspace, openers: list[int], beta: int, work: int) -> Batch:
        """Settle openers in turn, for about `BATCH_SECONDS`. One that needs more than `work`
        comes back with its open buckets, to be shared out."""
        searcher, findings = self._solver(workspace).enter(self._position(workspace)), []
        started = time.monotonic()
        with searching(workspace):
            for opener in openers:
                findings.append(
                    {"opener": opener} | _settle(workspace, searcher, opener, beta, work)
                )
                if time.monotonic() > started + BATCH_SECONDS:
                    break
        return Batch(findings, time.monotonic() - started)

    def branch(self, workspace: Workspace, opener: int, reply: int, beta: int) -> dict[str, Any]:
        """One bucket of a hard opener."""
        level = self._after(workspace, opener)
        position = select(level, level.replies[:, -1].tolist().index(reply))
        with searching(workspace):
            total, guess = self._solver(workspace).enter(position).solve(beta)
        return {"opener": opener, "reply": reply, "total": total, "solved": guess is not None}

    def draft(self, workspace: Workspace, opener: int, width: int) -> dict[str, Any]:
        """Some tree from this opener, found by trying `width` guesses a position, or all if 0."""
        solver, tree = self._solver(workspace), None
        with searching(workspace), suppress(NoTreeError):
            tree = solver.opener_tree(self._position(workspace), opener, width)
        return {"opener": opener, "width": width, "tree": tree}

    def subtrees(
        self, workspace: Workspace, opener: int, limit: int | None, betas: dict[int, int]
    ) -> Findings:
        """For each reply, the canonical tree within the limit whose total is below its beta."""
        level, findings = self._after(workspace, opener), []
        replies, solver = level.replies[:, -1].tolist(), Solver(workspace, self.table_bytes, limit)
        for reply, beta in betas.items():
            about = {"opener": opener, "limit": limit, "reply": reply}
            try:
                with searching(workspace):
                    paths = solver.tree(select(level, replies.index(reply)), beta)
            except NoTreeError:
                return [about | {"subtree": None}]
            findings.append(about | {"subtree": paths})
        return findings

    def _solver(self, workspace: Workspace) -> Solver:
        return Solver(workspace, self.table_bytes, workspace.game.max_guesses)

    def _after(self, workspace: Workspace, opener: int) -> Level:
        return next_level(workspace, self._position(workspace), np.array([opener]))

    def _position(self, workspace: Workspace) -> Level:
        level = workspace.start
        for turn in self.history:
            level = next_level(workspace, level, workspace.guess_numbers([turn.guess]))
            level = select(level, level.replies[:, -1].tolist().index(reply_code(turn.reply)))
        return level


def _settle(
    workspace: Workspace, searcher: Searcher, opener: int, beta: int, work: int
) -> dict[str, Any]:
    searcher.allow(None)
    total = searcher.bound_opener(opener, beta)
    if total >= beta:
        return {"total": total, "exact": False}
    rest = total - sum(branch.total for branch in searcher.branches())
    searcher.allow(work)
    try:
        total = searcher.finish_opener(total, beta)
    except HaltedError:
        workspace.check_stop()
        return {"rest": rest, "branches": searcher.branches()}
    return {"total": total, "exact": total < beta}
