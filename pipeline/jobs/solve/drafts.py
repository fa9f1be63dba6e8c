"""The best tree found for each opener of a stage, and what has been tried to improve it."""

from collections import Counter

from wordlab.jobs.solve.shards import Finding
from wordlab.model.game import Position
from wordlab.model.question import Stage
from wordlab.model.tree import Tree

Paths = list[list[str]]


class Drafts:
    """A draft only gets better, a bucket at a time, since a cost is a sum over the buckets."""

    def __init__(self, position: Position, stage: Stage) -> None:
        self.position, self.stage = position, stage
        self.costs: dict[str, int] = {}
        self.spent: Counter[str] = Counter()  # the most work that was too little for a first draft
        self.open: Counter[str] = Counter()  # the buckets that it left without a tree
        self.redrafted: set[tuple[str, int, int, int]] = set()  # opener, width, part i of n
        self.refuted: set[str] = set()
        self.sifted: set[str] = set()  # not refuted at a glance
        self.reach: int | None = None  # how far the openers' bounds rise without a search
        self._paths: dict[str, dict[str, list[str]]] = {}  # by opener and answer
        self._last: tuple[str, int, Tree] | None = None

    def best(self, count: int) -> list[str]:
        return sorted(self.costs, key=lambda opener: (self.costs[opener], opener))[:count]

    def tree(self, opener: str) -> Tree:
        if not self._last or self._last[:2] != (opener, self.costs[opener]):
            tree = self.position.game.tree(self._paths[opener].values())
            self._last = opener, self.costs[opener], tree
        return self._last[2]

    def enter(self, finding: Finding) -> None:
        match finding:
            case {"opener": opener, "tree": paths}:
                self._offer(opener, paths)
            case {"opener": opener, "width": width, "part": (index, count), "trees": trees}:
                if opener in self.costs:  # or its checkpoint was damaged
                    for paths in trees:
                        self._offer(opener, paths)
                    self.redrafted.add((opener, width, index, count))
            case {"opener": opener, "width": 1, "spent": work}:
                self.spent[opener] = max(self.spent[opener], work or 0)
                self.open[opener] = finding.get("open", 0)
            case {"opener": opener, "refuted": True}:
                self.refuted.add(opener)
            case {"opener": opener, "sifted": True}:
                self.sifted.add(opener)
            case {"reach": reach}:
                self.reach = reach

    def _offer(self, opener: str, paths: Paths) -> None:
        """For some of the opener's buckets, or all if it has no draft."""
        if not paths:
            return
        known, offered = self._paths.get(opener), {path[-1]: path for path in paths}
        if known is None:
            self._paths[opener], self.costs[opener] = offered, self._cost(paths)
        elif (gain := self._cost([known[answer] for answer in offered]) - self._cost(paths)) > 0:
            known.update(offered)
            self.costs[opener] -= gain

    def _cost(self, paths: Paths) -> int:
        return self.stage.cost_of(self.position.game.tree(paths), self.position)
