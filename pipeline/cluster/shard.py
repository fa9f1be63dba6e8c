"""A unit of work."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wordlab.engine.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Shard:
    """`work(workspace)` runs on a worker, and may run twice. The rest stays with the client."""

    name: str
    work: Callable[[Workspace], Any]
    receive: Callable[[Any], None]
    is_wanted: Callable[[], bool] = lambda: True
