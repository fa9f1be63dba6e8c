"""The tree that `solve` would store, for a game small enough to do without it."""

from contextlib import suppress

from wordlab.advice import budget
from wordlab.advice.rating import Tree
from wordlab.engine.levels import spell_paths
from wordlab.engine.search import NoTreeError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.model.errors import InputError

PATIENCE = 10 * budget.SECOND
TABLE_BYTES = 256 << 20


def optimal_tree(workspace: Workspace, opener: str | None) -> Tree:
    """Empty if no tree meets the limit."""
    game, tree = workspace.game, None
    if budget.is_searchable(game) if opener else budget.is_provable(game):
        solver = Solver(workspace, TABLE_BYTES, game.max_guesses)
        try:
            with budget.within(solver, None if opener else PATIENCE):
                tree = _tree_from(solver, opener or _best_opener(solver))
        except NoTreeError:
            return []
    if tree is None:
        raise InputError(
            f"Optimal play of {game.name} needs a long proof. Store one with `wordlab solve"
            f"{f' --opener {opener}' if opener else ''}` and the same game options and --out"
            f"{'' if opener else ', or name the first guess: -s optimal:opener=WORD'}."
        )
    while shallower := _shallower(workspace, tree):
        tree = shallower
    return tree


def _best_opener(solver: Solver) -> str:
    return solver.workspace.game.guesses[solver.best_guess(solver.workspace.start)]


def _tree_from(solver: Solver, opener: str) -> Tree:
    workspace = solver.workspace
    paths = solver.opener_tree(workspace.start, workspace.guess_number(opener))
    return spell_paths(workspace.game, paths)


def _shallower(workspace: Workspace, tree: Tree) -> Tree | None:
    """A tree with the same opener and total, and a smaller worst case."""
    limit = max(map(len, tree)) - 1
    solver = Solver(workspace, TABLE_BYTES, limit)
    with budget.within(solver, PATIENCE), suppress(NoTreeError):
        beta = sum(map(len, tree)) + 1
        if limit and budget.rate(solver.enter(workspace.start), workspace, tree[0][0], beta):
            return _tree_from(solver, tree[0][0])
    return None
