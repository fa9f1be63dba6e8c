"""Carrying a `solve` job through its stages to its tables, and from those to its `Solution`."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa

from wordlab.cluster.shard import Shard
from wordlab.jobs.base import Columns, Conclusion
from wordlab.jobs.runner import Runner
from wordlab.jobs.solve import standings
from wordlab.jobs.solve.job import Solution, SolveJob, Status
from wordlab.jobs.solve.pairs import PairStageRun
from wordlab.jobs.solve.session import Session, TimeUpError
from wordlab.jobs.solve.stage import StageRun
from wordlab.jobs.solve.standings import Standing
from wordlab.jobs.solve.unproven import Best, Unproven
from wordlab.model.errors import RunError
from wordlab.model.question import Question, Stage
from wordlab.model.tree import Tree


def solve(
    runner: Runner, question: Question, memory: int | None, time_limit: float | None
) -> Solution:
    job = SolveJob.of(question)
    session = partial(Session, runner, job, memory, time_limit)
    is_finished, _ = runner.inspect(job)
    if not is_finished and (unfinished := _prove(session())):
        return unfinished
    with suppress(RunError):  # a finished job needs no right to write
        Unproven(runner.results, job).remove()
    rows, tree = _stored_rows(runner, job), runner.read(job, "trees")["path"].to_pylist()
    least = rows[0].lower_bound if rows else question.bound
    solution = _solution(job, rows, question.game.tree(tree), least, "proven")
    if solution.status == "impossible" and _has_culprit(question):
        stored = runner.read(job, "unwinnable")["answer"].to_pylist()  # not by the first release
        with suppress(TimeUpError):
            return replace(solution, unwinnable=stored or _unwinnable(session()))
    return solution


def _prove(session: Session) -> Solution | None:
    """Finish and store the job, or return what is known when the time is up."""
    job, question = session.job, session.job.question
    places, tree = list[Standing](), Tree([])
    run_class = PairStageRun if question.opening_words > 1 else StageRun
    for stage in question.stages():
        winner = Best(places[0].guess, tree, places[0].lower_bound) if places else None
        run = run_class(session, stage, {place.guess for place in places}, winner)
        try:
            winners = run.settle()
            tree = tree or (run.tree(winners[0][1]) if winners else tree)
        except TimeUpError:
            run.report(now=True)
            opener, tree, least = run.best()
            rows = places + standings.so_far(run)
            return _solution(job, rows, tree, least, "upper_bound", opener)
        except KeyboardInterrupt as interrupt:
            session.unproven.write(best := run.best())
            if best.tree:
                interrupt.add_note(_parting_words(question, best))
            raise
        places += [standings.proven(question, stage, *winner) for winner in winners]
        if len(winners) == run.ledger.top:
            break
    if places:
        places[0] = places[0].with_tree(tree, question)
    others = set(question.itemised) - {place.guess for place in places}
    beaten = standings.beaten(question, places, others)
    try:
        _store(session, places, beaten, tree)
    except TimeUpError:  # there is no tree, and only the reason is missing
        return _solution(job, beaten, tree, None, "impossible")
    return None


def _parting_words(question: Question, best: Best) -> str:
    return (
        f"Best found, not proven: {best.opener}, {question.goal} {question.merit(best.tree)[0]:,}. "
        "The same command goes on from there, and with --time-limit 0 gives that tree."
    )


def _store(session: Session, places: list[Standing], others: list[Standing], tree: Tree) -> None:
    job, question = session.job, session.job.question
    writer = partial(job.writer, after=question.after, goal=question.goal)
    conclusions = [Conclusion(writer("solutions"), _columns(places + others))]
    if tree:
        conclusions.append(
            Conclusion(writer("trees"), {"answer": tree.answers, "path": tree.paths})
        )
    elif question.bound is None and _has_culprit(question):
        answers = {"answer": _unwinnable(session)}
        conclusions.append(Conclusion(writer("unwinnable", guess=others[0].guess), answers))
    if question.goal != "total":
        conclusions.append(Conclusion(writer("goals"), _columns(places or others[:1])))
    session.runner.finish(job, session.started, conclusions)


def _stored_rows(runner: Runner, job: SolveJob) -> list[Standing]:
    """Those that were asked for. `goals` has the figures that `solutions` has no columns for."""
    rows = runner.read(job, "solutions").slice(0, job.question.top).to_pylist()
    figures: dict[str, dict[str, Any]] = {}
    if job.question.goal != "total":
        figures = {row["guess"]: row for row in runner.read(job, "goals").to_pylist()}
    wins_all = {"lost": 0}
    merged = (row | figures.get(row["guess"], wins_all if row["total"] else {}) for row in rows)
    return [Standing._make(map(row.get, Standing._fields)) for row in merged]


def _has_culprit(question: Question) -> bool:
    return bool(question.openers and question.itemised)


def _unwinnable(session: Session) -> list[str]:
    question = session.job.question
    problem = session.problem(Stage("lost", question.game.max_guesses))
    work = partial(problem.unwinnable, opener=question.words[0])
    answers: list[str] = []
    shards = [Shard("unwinnable", work, answers.extend)]
    session.dispatch(lambda: shards.pop() if shards else None)
    return answers


def _solution(
    job: SolveJob,
    rows: list[Standing],
    tree: Tree,
    least: int | None,
    status: Status,
    opener: str | None = None,
) -> Solution:
    """`status` is that of the tree, if there is one. By default that is of the first row."""
    question = job.question
    opener = opener or (rows[0].guess if tree else None)
    shown = [r.with_tree(tree, question) if r.guess == opener else r for r in rows[: question.top]]
    columns = _columns(shown)
    table = job.writer("solutions", after=question.after).rows(columns)
    for name in "worst", "lost":
        table = table.append_column(name, pa.array(columns[name], pa.int64()))
    about: dict[str, Any] = {"goal": question.goal, "candidates": question.candidates}
    if not tree:
        return Solution("impossible" if least is None else "lower_bound", least, table, **about)
    figures = opener, tree.total, tree.mean, tree.worst, tree.paths
    lost = tree.lost(question.position.guesses_left)
    return Solution(status, least, table, *figures, lost, root=tree, **about)


def _columns(rows: list[Standing]) -> Columns:
    return {name: [row[place] for row in rows] for place, name in enumerate(Standing._fields)}
