"""An opener's one canonical tree: the smallest worst case that its total allows, and then the
alphabetically first optimal guess in each position. So no result depends on timing."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from wordlab.engine.levels import Paths, branch, next_level, spell
from wordlab.engine.search import IMPOSSIBLE, NoTreeError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.model.game import Position
from wordlab.model.rules import reply_code, tiles
from wordlab.model.tree import Tree

# From a limit, and for some replies a total to stay below, to their trees. If one has
# none, its tree is empty and the others may be missing.
FindSubtrees = Callable[[int | None, dict[int, int]], dict[int, Tree]]


def canonical_tree(position: Position, opener: str, find: FindSubtrees) -> Tree:
    """Only the deepest subtrees are searched again under each smaller limit. One that fits already
    stays canonical: its guesses are still optimal, and no earlier one has become so."""
    replies = [reply for reply, _ in bucket_sizes(position, opener).most_common()]
    subtrees = find(position.game.max_guesses, dict.fromkeys(replies, IMPOSSIBLE))
    if not all(subtrees.values()):
        return Tree([])
    while subtrees:
        worst = max(tree.worst for tree in subtrees.values())
        deepest = {r: tree.total + 1 for r, tree in subtrees.items() if tree.worst == worst}
        shallower = find(len(position.history) + worst, deepest)
        if not all(shallower.values()):
            break
        subtrees |= shallower
    won = [[opener]] if opener in position.answers else []
    return Tree(won + [[opener, *path] for tree in subtrees.values() for path in tree.paths])


def bucket_sizes(position: Position, guess: str) -> Counter[int]:
    """By reply code, and without the win."""
    return Counter(reply_code(tiles(guess, word)) for word in position.answers if word != guess)


def subtrees(
    solver: Solver, position: Level, opener: int, betas: dict[int, int]
) -> dict[int, Paths]:
    """The work behind `FindSubtrees`, under the solver's limit."""
    level, found = next_level(solver.workspace, position, np.array([opener])), {}
    for reply, beta in betas.items():
        try:
            with solver.budget():
                found[reply] = solver.paths(branch(level, reply), beta)
        except NoTreeError:
            return {reply: []}
    return found


def optimal_tree(workspace: Workspace, table_bytes: int, position: Position, opener: str) -> Tree:
    """The canonical tree, found in this thread."""
    level, number = workspace.level(position), workspace.guess_number(opener)

    def find(limit: int | None, betas: dict[int, int]) -> dict[int, Tree]:
        found = subtrees(Solver(workspace, table_bytes, limit), level, number, betas)
        return {reply: spell(workspace.game, paths) for reply, paths in found.items()}

    return canonical_tree(position, opener, find)
