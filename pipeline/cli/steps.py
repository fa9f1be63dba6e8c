"""Carrying out a job for a command or a study, and gathering what to print."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from wordlab import study
from wordlab.cli.console import emit_json, out, say, tell, text
from wordlab.cli.options import RunOptions
from wordlab.cli.progress import open_lab
from wordlab.cli.screens import tables
from wordlab.lab import Lab
from wordlab.model.game import Game
from wordlab.outputs.treefile import write_tree
from wordlab.strategies.spec import Spec

OPENERS_SHOWN = 10


@dataclass(frozen=True)
class Outcome:
    json: dict[str, Any]
    view: Callable[[], Iterator[RenderableType]]


def run_command(kind: str, keys: dict[str, Any], options: RunOptions, as_json: bool) -> None:
    step = study.prepare(kind, {key: value for key, value in keys.items() if value is not None})
    with open_lab(options) as (lab, _):
        outcome = _perform(lab, step)
    if as_json:
        emit_json(outcome.json | _jobs(lab))
    else:
        _print(outcome)
        _mention_storage(lab, options)


def run_study(name: str, options: RunOptions, as_json: bool) -> None:
    steps = study.load_study(name)
    with open_lab(options) as (lab, _):
        outcomes = [_perform(lab, step) for step in steps]
    if as_json:
        emit_json(_jobs(lab))
        return
    for step, outcome in zip(steps, outcomes, strict=True):
        say(step.request.title or tables.rules_of(step.game), "bold underline")
        _print(outcome)
        say("")
    _mention_storage(lab, options)


def _print(outcome: Outcome) -> None:
    for piece in outcome.view():
        out.print(piece)


def _jobs(lab: Lab) -> dict[str, Any]:
    return {"jobs": [run._asdict() for run in lab.log]}


def _mention_storage(lab: Lab, options: RunOptions) -> None:
    cached = sum(run.cached for run in lab.log)
    tell(f"Jobs: {len(lab.log) - cached} run, {cached} already stored in {options.out}.")


def _perform(lab: Lab, step: study.Step) -> Outcome:
    match step.request:
        case study.RankRequest() as request:
            return _rank(lab, step.game, request)
        case study.EvaluateRequest() as request:
            return _evaluate(lab, step.game, request)
        case study.GridRequest() as request:
            return _grid(lab, step.game, request)
        case study.SolveRequest() as request:
            return _solve(lab, step.game, request)
    return _matrix(lab, step.game)


def _matrix(lab: Lab, game: Game) -> Outcome:
    job, guesses, answers = lab.matrix(game), len(game.guesses), len(game.answers)
    line = f"{guesses:,} guesses × {answers:,} answers, stored in patterns/{job}"
    return Outcome({"guesses": guesses, "answers": answers}, lambda: iter([text(line)]))


def _rank(lab: Lab, game: Game, request: study.RankRequest) -> Outcome:
    named = request.candidates(game)
    ranked = lab.rank(game, by=request.by, openers=named)
    rows = ranked[: request.top or (len(ranked) if named else OPENERS_SHOWN)].to_pylist()
    for written in request.strategies:
        specs = [str(Spec.parse(written).with_parameters({"opener": row["guess"]})) for row in rows]
        for row, summary in zip(rows, lab.evaluate(game, specs).to_pylist(), strict=True):
            row |= summary | row
    return Outcome({"openers": rows}, lambda: tables.openers(rows, None if named else ranked))


def _evaluate(lab: Lab, game: Game, request: study.EvaluateRequest) -> Outcome:
    rows = lab.evaluate(
        game, request.strategies, sweep=request.sweep, seed=request.seed, repeats=request.repeats
    ).to_pylist()
    if request.tree:
        write_tree(Path(request.tree), lab.table("games", rows[0]["job"])["path"].to_pylist())

    def view() -> Iterator[RenderableType]:
        yield tables.strategies(rows, request.published)
        shown = [game.as_answer(word) for word in request.show]
        yield from tables.games((lab.table("games", row["job"]) for row in rows), shown)

    return Outcome({"strategies": rows}, view)


def _grid(lab: Lab, game: Game, request: study.GridRequest) -> Outcome:
    ranked = lab.grid(game, filter=request.filter, green=request.green, four=request.four)
    best, cells = (
        ranked[:1].to_pylist()[0],
        ranked.sort_by([("green", "ascending"), ("four", "ascending")]).to_pylist(),
    )
    return Outcome(
        {"best": best, "cells": cells}, lambda: tables.grid(best, cells, request.published)
    )


def _solve(lab: Lab, game: Game, request: study.SolveRequest) -> Outcome:
    solution = lab.solve(
        game,
        openers=request.candidates(game),
        top=request.top,
        every=request.all,
        bound=request.bound,
        after=request.after,
        time_limit=request.time_limit,
    )
    if request.tree and solution.tree:
        write_tree(Path(request.tree), solution.tree)
    elif request.tree:
        tell(f"There is no tree to write to {request.tree}.", "yellow")
    keys = "opener", "total", "mean", "worst", "lower_bound", "status"
    figures = {key: getattr(solution, key) for key in keys}
    return Outcome(
        figures | {"openers": solution.openers.to_pylist()},
        lambda: tables.solution(solution, game, request.bound),
    )
