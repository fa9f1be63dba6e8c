"""A decision tree. Strategies, the search and files all make one, and everything else reads it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from wordlab.model.rules import Turn, tiles


class Tree:
    """What to play until every answer is won, made from each answer's path: the guesses that end
    in it. A tree with no answers stands for "there is none", and is false."""

    def __init__(self, paths: Iterable[Sequence[str]]) -> None:
        self.paths = sorted(map(list, paths), key=lambda path: path[-1])

    @property
    def guess(self) -> str:
        return self.paths[0][0]

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(path[-1] for path in self.paths)

    @cached_property
    def children(self) -> dict[str, "Tree"]:
        """The tree after each reply to the guess. A win has none."""
        buckets: dict[str, list[list[str]]] = {}
        for guess, *rest in self.paths:
            if rest:
                buckets.setdefault(tiles(guess, rest[-1]), []).append(rest)
        return {reply: Tree(paths) for reply, paths in buckets.items()}

    @property
    def total(self) -> int:
        return sum(map(len, self.paths))

    @property
    def worst(self) -> int:
        return max(map(len, self.paths))

    def follow(self, turns: Iterable[Turn]) -> "Tree | None":
        """The tree after these turns, or None if they leave it."""
        tree = self
        for guess, reply in turns:
            if not tree or guess != tree.guess or reply not in tree.children:
                return None
            tree = tree.children[reply]
        return tree

    def __len__(self) -> int:
        return len(self.paths)
