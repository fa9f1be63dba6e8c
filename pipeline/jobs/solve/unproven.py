"""What an unfinished search has to show, kept in tables of its own until the job finishes."""

import json
import time
from typing import NamedTuple

from wordlab.jobs.base import Columns, one_row
from wordlab.jobs.solve.job import SolveJob
from wordlab.model.tree import Tree
from wordlab.store.results import Results, file_name
from wordlab.store.tables import UNPROVEN_TABLES

WRITE_SECONDS = 5.0


class Best(NamedTuple):
    """The best tree at hand, if any. No candidate is below `least` in the goal's column, which is
    None if none has a tree."""

    opener: str | None
    tree: Tree
    least: int | None


def gap(value: int, least: int) -> str:
    """How far a figure may be from the best."""
    share = f" ({(value - least) / value:.1%})" if value > max(least, 100) else ""
    return f"{value - least:,}{share}"


class Unproven:
    def __init__(self, results: Results, job: SolveJob) -> None:
        self._results, self._job = results, job
        self._written: Best | None = None
        self._checked = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() > self._checked + WRITE_SECONDS

    def write(self, best: Best) -> None:
        job, question, tree = self._job, self._job.question, best.tree
        self._checked = time.monotonic()
        if best == self._written:
            return
        if not tree:
            self._results.folder.remove(f"unproven_trees/{job.key}")
        elif not self._written or self._written.tree is not tree:
            for writer, columns in job.about_the_game():
                self._results.write(file_name(writer.table, job.key), writer.encode(columns))
            self._write("unproven_trees", {"answer": tree.answers, "path": tree.paths})
        lost = tree.lost(question.position.guesses_left)
        figures = {"total": tree.total, "worst": tree.worst, "lost": lost}
        row = {
            "guess": best.opener,
            **(figures if tree else dict.fromkeys(figures)),
            "lower_bound": best.least,
            "status": "upper_bound" if tree else "lower_bound",
            "parameters": json.dumps(job.parameters, ensure_ascii=False),
            "answers_checksum": job.game.checksums[0],
            "guesses_checksum": job.game.checksums[1],
        }
        self._write("unproven", one_row(row))
        self._written = best

    def remove(self) -> None:
        for table in UNPROVEN_TABLES:
            self._results.folder.remove(f"{table}/{self._job.key}")

    def _write(self, table: str, columns: Columns) -> None:
        job, question = self._job, self._job.question
        writer = job.writer(table, after=question.after, goal=question.goal)
        self._results.write(file_name(table, job.key), writer.encode(columns))
