"""Which deals are played. A deal is a row of different answers, by their places in the list.

A deal weighs the product of its answers' weights, as if each were listed so many times.
"""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordlab.model.errors import InputError
from wordlab.model.game import Game
from wordlab.model.limits import MAX_DEALS

Rows = NDArray[np.int64]
Dealer = Callable[[Game], Rows]  # small enough to send with a shard
MAX_WEIGHT_OF_DEALS = 2**63 // 200  # leaves room for the total of their guesses


@dataclass(frozen=True)
class Deals:
    count: int

    @property
    def parameters(self) -> dict[str, Any]:
        """What tells these deals from any others of the game."""
        raise NotImplementedError

    def dealer(self, numbers: range) -> Dealer:
        raise NotImplementedError


@dataclass(frozen=True)
class Sampled(Deals):
    seed: int

    @property
    def parameters(self) -> dict[str, Any]:
        return {"deals": "sampled", "sample": self.count, "seed": self.seed}

    def dealer(self, numbers: range) -> Dealer:
        return partial(draw_deals, seed=self.seed, numbers=numbers)


@dataclass(frozen=True)
class Listed(Deals):
    rows: Rows = field(repr=False, compare=False)

    @property
    def parameters(self) -> dict[str, Any]:
        checksum = hashlib.sha256(self.rows.astype("<i8").tobytes()).hexdigest()
        return {"deals": "listed", "deals_checksum": checksum[:16]}

    def dealer(self, numbers: range) -> Dealer:
        return partial(_as_listed, rows=self.rows[numbers.start : numbers.stop])


@dataclass(frozen=True)
class Every(Deals):
    @classmethod
    def of(cls, game: Game) -> "Every":
        count = math.comb(len(game.answers), game.boards)
        if count > MAX_DEALS:
            raise InputError(
                f"{game.title} has {f'{count:,}' if count < 10**15 else f'{count:.1e}'} deals of "
                f"{game.boards}, and the limit of --all is {MAX_DEALS:,}. Use --sample."
            )
        if game.weights and _weight_of_all(game.weights, game.boards) > MAX_WEIGHT_OF_DEALS:
            raise InputError(
                f"With these weights, the total over all deals of {game.boards} is too large to "
                "store. Use --sample, or smaller whole numbers as weights."
            )
        return cls(count)

    @property
    def parameters(self) -> dict[str, Any]:
        return {"deals": "all"}

    def dealer(self, numbers: range) -> Dealer:
        return partial(_by_number, numbers=numbers)


def draw_deals(game: Game, seed: int, numbers: range) -> Rows:
    """Each deal is as likely as it is heavy, and depends only on the seed and its number.

    Answers are drawn in the list's order, each by the weight of all the ways to finish the deal
    with later ones. Unlike drawing again after a repeat, that is quick for any weights.
    """
    boards, count = game.boards, len(game.answers)
    # By hash, so that no library's generator can change the sample.
    noise = b"".join(hashlib.shake_128(f"{seed} {n}".encode()).digest(8 * boards) for n in numbers)
    shares = ((np.frombuffer(noise, "<u8") >> np.uint64(11)) + 1.0).reshape(-1, boards) / 2**53
    weights, ways = np.array(game.weights or np.ones(count), float), [np.ones(count + 1)]
    for _ in range(boards):  # ways[k][i]: to take k answers from place i on, in any unit
        tails = np.append(np.cumsum((weights * ways[-1][1:])[::-1])[::-1], 0)
        ways.append(tails / tails[0])
    deals, start = np.empty(shares.shape, np.int64), np.zeros(len(shares), np.int64)
    for board, tails in enumerate(ways[:0:-1]):
        start = np.searchsorted(-tails, -shares[:, board] * tails[start], side="right")
        deals[:, board] = start - 1
    return deals


def _by_number(game: Game, numbers: range) -> Rows:
    """In the combinatorial number system, where C(a, 1) + C(b, 2) + … stands for a < b < …"""
    deals, rest = np.empty((len(numbers), game.boards), np.int64), np.array(numbers)
    for taken in range(game.boards, 0, -1):
        below = np.array([min(math.comb(n, taken), MAX_DEALS) for n in range(len(game.answers))])
        deals[:, taken - 1] = np.searchsorted(below, rest, side="right") - 1
        rest = rest - below[deals[:, taken - 1]]
    return deals


def _as_listed(_: Game, rows: Rows) -> Rows:
    return rows


def _weight_of_all(weights: tuple[int, ...], boards: int) -> int:
    ways = [1] + [0] * boards
    for weight in weights:
        for taken in range(boards, 0, -1):
            ways[taken] += ways[taken - 1] * weight
    return ways[boards]
