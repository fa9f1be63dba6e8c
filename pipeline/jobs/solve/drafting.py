"""What workers do to keep a tree at hand. Each function is one kind of shard."""

from dataclasses import replace

from wordlab.engine import drafts
from wordlab.engine.search import IMPOSSIBLE, Solver
from wordlab.engine.workspace import Workspace
from wordlab.jobs.solve.shards import Finding, Findings, Named, Problem
from wordlab.model.question import Goal, Stage


def favourites(workspace: Workspace, problem: Problem, named: Named) -> list[str]:
    """The candidates, in the order in which to draft them."""
    words = problem.words(workspace, named and tuple(one.split()[0] for one in named))
    order = drafts.promising(workspace, problem.level(workspace), words).tolist()
    return [named[i] if named else workspace.game.guesses[words[i]] for i in order]


def sift(workspace: Workspace, problem: Problem, openers: list[str], work: int) -> Findings:
    """Rule out those that are quickly seen to have no tree, in at most `work` each."""
    solver, position = problem.solver(workspace), problem.level(workspace)

    def examine(opener: str) -> Finding:
        with solver.attempt(work):
            if drafts.loses_a_family(solver, position, opener):
                return _refuted(opener)
        return {"opener": opener, "sifted": True}

    return list(map(examine, openers))


def draft(
    workspace: Workspace, problem: Problem, opener: str, width: int, work: int | None
) -> Findings:
    """A whole tree, or the proof that the opener has none, or how many buckets `work` left open."""
    solver = problem.solver(workspace)
    buckets = drafts.largest_first(workspace, problem.level(workspace), opener)
    waiting = drafts.worth_searching(solver, buckets.values())
    with solver.attempt(work):
        if drafts.all_have_trees(solver, waiting, width) and (
            tree := drafts.draft(solver, problem.position(workspace), opener, width)
        ):
            return [{"opener": opener, "width": width, "tree": tree.paths}]
        return [_refuted(opener)]
    return [{"opener": opener, "width": width, "spent": work, "open": len(waiting)}]


def redraft(
    workspace: Workspace,
    problem: Problem,
    opener: str,
    width: int,
    part: tuple[int, int],
    work: int,
) -> Findings:
    """New trees for part i of n of the buckets, but for any that needs more than `work`."""
    solver, (index, count), trees = problem.solver(workspace), part, []
    buckets = drafts.largest_first(workspace, problem.level(workspace), opener)
    for bucket in list(buckets.values())[index::count]:
        with solver.attempt(work):
            tree = solver.tree(bucket, width=width, canonical=False)
            trees.append([opener.split() + path for path in tree.paths])
    return [{"opener": opener, "width": width, "part": part, "trees": trees}]


def spare(workspace: Workspace, problem: Problem, opener: str, goal: Goal, work: int) -> Findings:
    """Trees that are good for the goal, though they may break the limit of this stage."""
    position = problem.position(workspace)

    def solver_for(stage: Stage) -> Solver:
        return replace(problem, stage=stage).solver(workspace)

    with (solver := solver_for(Stage("total", None))).budget():
        trees = [drafts.draft(solver, position, opener)]
    if goal == "lost":
        with (solver := solver_for(Stage("lost", position.game.max_guesses))).attempt(work):
            trees.append(drafts.draft(solver, position, opener))
    else:
        with solver.attempt(work):
            while shorter := drafts.draft(
                solver_for(Stage("total", len(position.history) + trees[0].worst - 1)),
                position,
                opener,
            ):
                trees = [shorter]
    return [{"opener": opener, "spare": tree.paths} for tree in trees]


def _refuted(opener: str) -> Finding:
    return {"opener": opener, "total": IMPOSSIBLE, "exact": False, "refuted": True}
