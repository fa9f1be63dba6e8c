"""One game against a hidden answer."""

import random
from dataclasses import dataclass, field

from wordlab.model.game import Game, Position, legal_guess
from wordlab.model.rules import TILES, Turn, tiles


def draw_answer(game: Game, seed: int | None) -> str:
    return random.Random(seed).choice(game.answers)


@dataclass
class Match:
    game: Game
    answer: str
    guesses: list[str] = field(default_factory=list)

    @property
    def turns(self) -> list[Turn]:
        return [Turn(guess, tiles(guess, self.answer)) for guess in self.guesses]

    @property
    def is_solved(self) -> bool:
        return self.guesses[-1:] == [self.answer]

    @property
    def is_won(self) -> bool:
        """A strategy plays on past the limit, and so may solve a game that it has lost."""
        limit = self.game.max_guesses
        return self.is_solved and (limit is None or len(self.guesses) <= limit)

    @property
    def is_over(self) -> bool:
        return self.is_solved or len(self.guesses) == self.game.max_guesses

    def guess(self, text: str) -> None:
        """A word that is unknown or illegal is refused, and costs no turn."""
        self.guesses.append(legal_guess(Position(self.game, tuple(self.turns), ()), text))

    def best_tiles(self) -> dict[str, str]:
        """For each symbol played, the best tile that it has shown."""
        shown = [pair for turn in self.turns for pair in zip(*turn, strict=True)]
        return dict(sorted(shown, key=lambda pair: TILES.index(pair[1])))
