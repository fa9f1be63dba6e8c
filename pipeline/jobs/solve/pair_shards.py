"""What workers do in a search of pairs. Each function is one kind of shard."""

import itertools

import numpy as np

from wordlab.engine import pairs
from wordlab.engine.workspace import Workspace
from wordlab.jobs.solve import drafting
from wordlab.jobs.solve.shards import Batch, Finding, Named, Problem, for_a_while

LEAST_LIKELY_PAIRS = 12  # for each first word
DRAFTED_FIRST_WORDS, PARTNERS = 12, 4


def best_pairs(
    workspace: Workspace,
    problem: Problem,
    firsts: list[str],
    named: Named,
    beta: int,
    top: int,
    every: bool,
) -> Batch:
    """For each first word, the `top` best totals below `beta`: of `every` pair that belongs to it,
    or else of a few likely ones."""
    solver, position = problem.solver(workspace), problem.level(workspace)
    words, spelt = problem.words(workspace, named), workspace.game.guesses

    def sift(word: str) -> Finding:
        given = solver, position, workspace.guess_number(word), words, beta
        with solver.budget():
            if every:
                found = pairs.own_pairs(*given)
            else:
                found = pairs.likely_pairs(*given, max(top, LEAST_LIKELY_PAIRS))
        best = sorted((total, f"{spelt[a]} {spelt[b]}") for (a, b), total in found.items())
        return {"first": word, "pairs": best[:top], "every": every}

    return for_a_while(map(sift, firsts))


def favourites(workspace: Workspace, problem: Problem, named: Named) -> list[str]:
    """A few pairs, in the order in which to draft them."""
    answers, words = problem.level(workspace).answers, problem.words(workspace, named)

    def with_partners(word: str) -> list[str]:
        first = workspace.guess_number(word)
        seconds = words[words != first]
        entropy = workspace.measure(seconds, answers, after=[first])["entropy"]
        best = seconds[np.argsort(-entropy, kind="stable")[:PARTNERS]]
        return [f"{word} {workspace.game.guesses[second]}" for second in best]

    firsts = drafting.favourites(workspace, problem, named)[:DRAFTED_FIRST_WORDS]
    return list(itertools.chain.from_iterable(zip(*map(with_partners, firsts), strict=True)))


def ownership(workspace: Workspace, problem: Problem) -> int:
    return pairs.ownership(problem.solver(workspace))
