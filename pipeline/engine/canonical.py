"""An opener's one canonical tree: the smallest worst case that its total allows, and then the
alphabetically first optimal guess in each position. So no result depends on timing."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordlab.engine.levels import Paths, branch, next_level, spell
from wordlab.engine.search import IMPOSSIBLE, NoTreeError, Solver
from wordlab.engine.workspace import Workspace
from wordlab.kernels.board import Level
from wordlab.model.game import Position
from wordlab.model.rules import reply_code, tiles
from wordlab.model.tree import Tree


class Wanted(NamedTuple):
    """The tree of one bucket, whose total must be below `beta`."""

    size: int
    beta: int = IMPOSSIBLE


# Within a limit, and by reply. If one has no tree, that is empty and the others may be missing.
FindSubtrees = Callable[[int | None, dict[int, Wanted]], dict[int, Tree]]


def canonical_tree(position: Position, opener: str, find: FindSubtrees) -> Tree:
    """Only the deepest subtrees are searched again under each smaller limit. One that fits already
    stays canonical: its guesses are still optimal, and no earlier one has become so."""
    sizes = Counter(reply_code(tiles(opener, word)) for word in position.answers if word != opener)
    subtrees = find(position.game.max_guesses, {r: Wanted(n) for r, n in sizes.most_common()})
    if not all(subtrees.values()):
        return Tree([])
    while subtrees:
        worst = max(tree.worst for tree in subtrees.values())
        deepest = {r: Wanted(len(t), t.total + 1) for r, t in subtrees.items() if t.worst == worst}
        shallower = find(len(position.history) + worst, deepest)
        if not all(shallower.values()):
            break
        subtrees |= shallower
    won = [[opener]] if opener in position.answers else []
    return Tree(won + [[opener, *path] for tree in subtrees.values() for path in tree.paths])


def subtrees(
    solver: Solver, position: Level, opener: int, wanted: dict[int, Wanted]
) -> dict[int, Paths]:
    """The work behind `FindSubtrees`, under the solver's limit."""
    level, found = next_level(solver.workspace, position, np.array([opener])), {}
    for reply, (_, beta) in wanted.items():
        try:
            with solver.budget():
                found[reply] = solver.paths(branch(level, reply), beta)
        except NoTreeError:
            return {reply: []}
    return found


def optimal_tree(workspace: Workspace, table_bytes: int, position: Position, opener: str) -> Tree:
    """The canonical tree, found in this thread."""
    level, number = workspace.level(position), workspace.guess_number(opener)

    def find(limit: int | None, wanted: dict[int, Wanted]) -> dict[int, Tree]:
        found = subtrees(Solver(workspace, table_bytes, limit), level, number, wanted)
        return {reply: spell(workspace.game, paths) for reply, paths in found.items()}

    return canonical_tree(position, opener, find)
