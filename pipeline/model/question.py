"""What `solve` is asked. The command, a study and Python all build one of these."""

import hashlib
from dataclasses import dataclass
from typing import Any

from wordlab.model.game import Game, Position

OPENERS_SPELLED_OUT = 20


@dataclass(frozen=True)
class Question:
    """Exact totals of the best `top` (or all) of `openers` (or of all), if below `bound`."""

    position: Position
    openers: tuple[str, ...] | None = None
    top: int | None = 1
    bound: int | None = None

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def after(self) -> str:
        return " ".join(map(str, self.position.history))

    @property
    def parameters(self) -> dict[str, Any]:
        """What tells it from the game's other questions. Stored jobs are found by this."""
        openers: object = self.openers
        if self.openers and len(self.openers) > OPENERS_SPELLED_OUT:
            digest = hashlib.sha256("\n".join(self.openers).encode()).hexdigest()
            openers = f"{len(self.openers)} words with SHA-256 {digest}"
        return {"after": self.after, "openers": openers, "top": self.top, "bound": self.bound}
