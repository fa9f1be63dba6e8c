"""Wordle-like games, from simple strategies to provably optimal play. See docs/python.md.

Only the names in `__all__` are public. Each loads on first use, so that importing is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

from wordlab.model.errors import InputError, RunError, WordlabError, WordlabWarning

if TYPE_CHECKING:
    from wordlab.inputs.games import load_game
    from wordlab.inputs.treefile import check_tree
    from wordlab.jobs.progress import Progress
    from wordlab.jobs.solve.job import Solution
    from wordlab.lab import Lab
    from wordlab.model.checker import Verdict
    from wordlab.model.game import Game, Position, reply

__version__ = "0.1.0"
__all__ = [
    "Game",
    "InputError",
    "Lab",
    "Position",
    "Progress",
    "RunError",
    "Solution",
    "Verdict",
    "WordlabError",
    "WordlabWarning",
    "check_tree",
    "load_game",
    "reply",
]

_HOMES = {
    "Game": "model.game",
    "Lab": "lab",
    "Position": "model.game",
    "Progress": "jobs.progress",
    "Solution": "jobs.solve.job",
    "Verdict": "model.checker",
    "check_tree": "inputs.treefile",
    "load_game": "inputs.games",
    "reply": "model.game",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wordlab' has no attribute {name!r}")
    return getattr(importlib.import_module(f"wordlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
