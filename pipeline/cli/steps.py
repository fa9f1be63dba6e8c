"""Carrying out a job for a command or a study, and gathering what to print."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rich.console import RenderableType

from wordlab.cli.console import emit_json, out, say, tell, text
from wordlab.cli.progress import open_lab
from wordlab.cli.screens import tables
from wordlab.inputs.requests import RunOptions
from wordlab.jobs.rank import USUAL_TOP
from wordlab.lab import Lab
from wordlab.study import Step, load_study


@dataclass(frozen=True)
class Outcome:
    json: dict[str, Any]
    view: Callable[[], Iterator[RenderableType]]


def run_command(step: Step, options: RunOptions, as_json: bool) -> None:
    with open_lab(options) as (lab, _):
        outcome = PERFORMERS[step.kind](lab, step)
    if as_json:
        emit_json(outcome.json | _jobs(lab))
    else:
        _print(outcome)
        _mention_storage(lab, options)


def run_study(name: str, options: RunOptions, as_json: bool) -> None:
    steps = load_study(name)
    with open_lab(options) as (lab, _):
        outcomes = [PERFORMERS[step.kind](lab, step) for step in steps]
    if as_json:
        emit_json(_jobs(lab))
        return
    for step, outcome in zip(steps, outcomes, strict=True):
        say(step.caption.title or tables.rules_of(step.game), "bold underline")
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


def _matrix(lab: Lab, step: Step) -> Outcome:
    job, guesses, answers = lab.matrix(step.game), len(step.game.guesses), len(step.game.answers)
    line = f"{guesses:,} guesses × {answers:,} answers, stored in patterns/{job}"
    return Outcome({"guesses": guesses, "answers": answers}, lambda: iter([text(line)]))


def _rank(lab: Lab, step: Step) -> Outcome:
    is_named = step.options.openers is not None
    top = step.options.top or (None if is_named else USUAL_TOP)
    rows = lab.rank(step.game, **vars(step.options) | {"top": top}).to_pylist()
    everything = None if is_named else lab.table("openers", rows[0]["job"])
    return Outcome({"openers": rows}, lambda: tables.openers(rows, everything))


def _evaluate(lab: Lab, step: Step) -> Outcome:
    rows = lab.evaluate(step.game, **vars(step.options)).to_pylist()

    def view() -> Iterator[RenderableType]:
        yield tables.strategies(rows, step.caption.published or {})
        yield from tables.games((lab.table("games", row["job"]) for row in rows), step.caption.show)

    return Outcome({"strategies": rows}, view)


def _grid(lab: Lab, step: Step) -> Outcome:
    ranked = lab.grid(step.game, **vars(step.options))
    best = ranked[:1].to_pylist()[0]
    cells = ranked.sort_by([("green", "ascending"), ("four", "ascending")]).to_pylist()
    return Outcome(
        {"best": best, "cells": cells}, lambda: tables.grid(best, cells, step.caption.published)
    )


def _solve(lab: Lab, step: Step) -> Outcome:
    solution = lab.solve(step.game, **vars(step.options))
    keys = "opener", "total", "mean", "worst", "lower_bound", "status"
    figures = {key: getattr(solution, key) for key in keys}
    return Outcome(
        figures | {"openers": solution.openers.to_pylist()},
        lambda: tables.solution(solution, step.game, step.options.bound),
    )


PERFORMERS = {
    "matrix": _matrix,
    "rank": _rank,
    "evaluate": _evaluate,
    "grid": _grid,
    "solve": _solve,
}
