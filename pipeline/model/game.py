"""A game, and a position in it."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from wordlab.model.errors import InputError, unknown
from wordlab.model.rules import Mode, Turn, could_be, objection, tiles
from wordlab.model.spelling import normalise


@dataclass(frozen=True)
class Game:
    """Two sorted word lists, a guess limit and a mode. Make one with `load_game`."""

    name: str
    answers: tuple[str, ...] = field(repr=False)
    guesses: tuple[str, ...] = field(repr=False)
    max_guesses: int | None = 6
    mode: Mode = "normal"
    fold_accents: bool = False

    @cached_property
    def length(self) -> int:
        """That of the longest word."""
        return max(map(len, self.guesses))

    @cached_property
    def checksums(self) -> tuple[str, str]:
        """SHA-256 of the answers and of the guesses, each sorted and a word to a line."""
        return _checksum(self.answers), _checksum(self.guesses)

    def as_guess(self, text: str) -> str:
        """The word that a user means by `text`, which must be in the guess list."""
        return self._find(text, self.guesses, "word")

    def as_answer(self, text: str) -> str:
        return self._find(text, self.answers, "answer")

    def _find(self, text: str, words: tuple[str, ...], kind: str) -> str:
        word = normalise(text, self.fold_accents)
        place = bisect_left(words, word)
        if words[place : place + 1] != (word,):
            raise unknown(kind, word, words)
        return word


def _checksum(words: Iterable[str]) -> str:
    return hashlib.sha256(("\n".join(words) + "\n").encode()).hexdigest()


@dataclass(frozen=True)
class Position:
    """The turns so far, and the answers that are left after them."""

    game: Game
    history: tuple[Turn, ...]
    answers: tuple[str, ...] = field(repr=False)

    @classmethod
    def start(cls, game: Game) -> "Position":
        return cls(game, (), game.answers)

    @property
    def guesses_left(self) -> int | None:
        limit = self.game.max_guesses
        return None if limit is None else limit - len(self.history)

    def allows(self, guess: str) -> bool:
        """Whether the mode allows this word of the guess list."""
        return objection(guess, self.history, self.game.mode) is None

    def after(self, turn: Turn) -> "Position":
        left = tuple(answer for answer in self.answers if could_be(answer, turn))
        return Position(self.game, (*self.history, turn), left)

    def __str__(self) -> str:
        return f"after {' '.join(map(str, self.history))}" if self.history else "at the start"


def reply(guess: str, answer: str) -> str:
    """The tiles for a guess: G (green), Y (yellow) and B (grey)."""
    return tiles(normalise(guess), normalise(answer))


def legal_guess(position: Position, text: str) -> str:
    guess, mode = position.game.as_guess(text), position.game.mode
    if reason := objection(guess, position.history, mode):
        raise InputError(f"{guess!r} is not allowed in {mode} mode: {reason}.")
    return guess
