"""The winner's one canonical tree: the smallest worst case that its total allows, and then the
alphabetically first optimal guess in each position."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from wordlab.cluster.shard import Shard
from wordlab.engine.search import Paths
from wordlab.jobs.solve.ledger import Ledger, total_of
from wordlab.jobs.solve.shards import Findings, Problem
from wordlab.kernels.search.state import IMPOSSIBLE
from wordlab.model.game import Position
from wordlab.model.rules import reply_code, tiles

ANSWERS_PER_SHARD = 400

Dispatch = Callable[[Callable[[], Shard | None]], bool]


class Polisher:
    def __init__(
        self,
        problem: Problem,
        ledger: Ledger,
        position: Position,
        record: Callable[[Findings], None],
    ) -> None:
        self.problem, self.ledger, self.position, self.record = problem, ledger, position, record
        self.opener = ledger.ranking[0][1]
        self.word = position.game.guesses[self.opener]
        others = (answer for answer in position.answers if answer != self.word)
        self.sizes = Counter(reply_code(tiles(self.word, answer)) for answer in others)

    def tree(self, dispatch: Dispatch) -> Paths | None:
        """None if time is up first.

        Only the deepest subtrees are searched again under each smaller limit. One that fits already
        stays canonical: its guesses are still optimal, and no earlier one has become so.
        """
        limit, made = self.position.game.max_guesses, len(self.position.history) + 1
        betas = {reply: IMPOSSIBLE for reply, _ in self.sizes.most_common()}
        subtrees: dict[int, Paths] = {}
        while betas:
            if not self._search(dispatch, limit, betas):
                return None
            if self._has_failed(limit, betas):
                break
            subtrees |= {r: self.ledger.subtrees[self.opener, limit, r] or [] for r in betas}
            heights = {reply: max(map(len, paths)) for reply, paths in subtrees.items()}
            height = max(heights.values())
            limit = made + height - 1
            betas = {r: total_of(subtrees[r]) + 1 for r in subtrees if heights[r] == height}
        won = [[self.opener]] if self.word in self.position.answers else []
        return won + [[self.opener, *path] for paths in subtrees.values() for path in paths]

    def _search(self, dispatch: Dispatch, limit: int | None, betas: dict[int, int]) -> bool:
        waiting = [r for r in betas if (self.opener, limit, r) not in self.ledger.subtrees]

        def is_wanted() -> bool:
            return not self._has_failed(limit, betas)

        def next_shard() -> Shard | None:
            group: dict[int, int] = {}
            while waiting and sum(self.sizes[reply] for reply in group) < ANSWERS_PER_SHARD:
                reply = waiting.pop(0)
                group[reply] = betas[reply]
            work = partial(self.problem.subtrees, opener=self.opener, limit=limit, betas=group)
            return Shard("tree", work, self.record, is_wanted) if group and is_wanted() else None

        return dispatch(next_shard)

    def _has_failed(self, limit: int | None, betas: dict[int, int]) -> bool:
        return any(self.ledger.subtrees.get((self.opener, limit, r), []) is None for r in betas)
