"""What a worker keeps for the shards about one subject."""

import copy
import threading
from collections.abc import Callable
from typing import Generic, Self, TypeVar

import numpy as np

from wordlab.engine.workspace import Workspace
from wordlab.model.game import Game

Built = TypeVar("Built")


class OnDemand(Generic[Built]):
    """One object that a worker's threads share. The first shard that needs it builds it."""

    def __init__(self, build: Callable[[], Built]) -> None:
        self.stop = np.zeros(1, np.int64)
        self._build, self._built, self._lock = build, list[Built](), threading.Lock()

    def __reduce__(self) -> tuple[type[Self], tuple[Callable[[], Built]]]:
        return type(self), (self._build,)

    def for_shard(self) -> Self:
        view = copy.copy(self)
        view._built, view._lock = self._built, self._lock
        return view

    def get(self) -> Built:
        with self._lock:
            if not self._built:
                self._built.append(self._build())
            return self._built[0]


def context_for(subject: Game | Callable[[], Built]) -> Workspace | OnDemand[Built]:
    return Workspace(subject) if isinstance(subject, Game) else OnDemand(subject)
