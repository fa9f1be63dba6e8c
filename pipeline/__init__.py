"""Wordle-like games, from simple strategies to provably optimal play. See docs/python.md.

Only the names in `__all__` are public. Each loads on first use, so that importing is quick.
"""

import importlib
from typing import TYPE_CHECKING, Any

from wordlab.errors import InputError, RunError, WordlabError, WordlabWarning

if TYPE_CHECKING:
    from wordlab.checking import Verdict, check_tree
    from wordlab.game import Game, Position, reply
    from wordlab.jobs.solve.job import Solution
    from wordlab.lab import Lab
    from wordlab.loading import load_game
    from wordlab.progress import Progress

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
    "Game": "game",
    "Lab": "lab",
    "Position": "game",
    "Progress": "progress",
    "Solution": "jobs.solve.job",
    "Verdict": "checking",
    "check_tree": "checking",
    "load_game": "loading",
    "reply": "game",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'wordlab' has no attribute {name!r}")
    return getattr(importlib.import_module(f"wordlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
