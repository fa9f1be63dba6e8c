"""One game against a hidden answer."""

import random
from dataclasses import dataclass, field, replace
from importlib.resources import files

from wordlab.model.game import Game, Position, legal_guess
from wordlab.model.rules import TILES, Turn, tiles

ENGLISH_GAMES = ("wordle", "nyt", "nyt-likely", "blurdle")


def for_people(game: Game) -> Game:
    """Blurdle's own list has only the commonest short words. A person may guess the others too."""
    if _origin(game) != "blurdle" or not any(len(word) == 4 for word in game.answers):
        return game
    return replace(game, guesses=tuple(sorted({*game.guesses, *_shipped("four-letter-extra")})))


def dealable(game: Game) -> dict[str, int]:
    """The answers that a person may be dealt, with their weights. A user's own list is left whole:
    what is vulgar in English is an everyday word elsewhere."""
    weights = game.weights_by_answer or dict.fromkeys(game.answers, 1)
    vulgar = _shipped("never-dealt") if _origin(game) in ENGLISH_GAMES else set()
    polite = {word: weight for word, weight in weights.items() if word not in vulgar}
    return polite if len(polite) >= game.boards else weights


def draw_answer(game: Game, seed: int | None) -> str:
    """It draws from all the answers first, so that no seed's word depends on which are vulgar."""
    chance, allowed = random.Random(seed), dealable(game)
    if len(set(allowed.values())) == 1 and (word := chance.choice(game.answers)) in allowed:
        return word
    return chance.choices(list(allowed), list(allowed.values()))[0]


def _origin(game: Game) -> str:
    return game.name.partition("@")[0]


def _shipped(name: str) -> set[str]:
    return set(files("wordlab.data").joinpath(f"{name}.txt").read_text("ascii").split())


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
