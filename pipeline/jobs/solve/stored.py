"""Optimal trees that `solve` has left in a results folder. Nothing is written there."""

import json
import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

from wordlab.jobs.solve.job import SolveJob
from wordlab.model.errors import WordlabWarning
from wordlab.model.game import Position
from wordlab.model.question import Goal, Question
from wordlab.model.tree import Tree
from wordlab.store.results import DamageError, Results, file_name


class StoredProofs:
    def __init__(self, out: str | Path) -> None:
        self._results = Results(out)

    def tree(
        self, position: Position, opener: str | None = None, goal: Goal = "total"
    ) -> Tree | None:
        """The optimal play from here, under the rules of the position's game.

        Empty if no tree meets the limit, and None if nothing is stored. A proof of an earlier
        position serves while the game follows its tree, since every branch of that is optimal;
        but a branch need not have the shortest longest game that it could.
        """
        openers = None if opener is None else (opener,)
        for made in range(len(position.history), -1, -1)[: 1 if goal == "worst" else None]:
            earlier, since = position.history[:made], position.history[made:]
            tree = self._stored(Position(position.game, earlier, ()), openers, goal)
            if tree is not None and (branch := tree.follow(since)) is not None:
                return branch
        return None

    def _stored(
        self, position: Position, openers: tuple[str, ...] | None, goal: Goal
    ) -> Tree | None:
        for row in self._finished:
            asked = json.loads(row["parameters"])
            job = SolveJob.of(Question(position, openers, asked["top"], asked["bound"], goal))
            if job.key != row["job"]:
                continue
            if file_name("trees", job.key) not in row["files"]:
                if asked["bound"] is None:  # under a bound, a tree may exist and not have counted
                    return Tree([])
            elif rows := self._read("trees", file_name("trees", job.key)):
                return position.game.tree(row["path"] for row in rows)
        return None

    @cached_property
    def _finished(self) -> list[dict[str, Any]]:
        names = [name for name in self._results.files("jobs") if name.startswith("jobs/solve-")]
        return [row for name in names for row in self._read("jobs", name)]

    def _read(self, table: str, name: str) -> list[dict[str, Any]]:
        """Advice can do without a damaged proof."""
        try:
            return list(self._results.read_files(table, [name]).to_pylist())
        except DamageError as error:
            warnings.warn(str(error), WordlabWarning, stacklevel=1)
            return []
