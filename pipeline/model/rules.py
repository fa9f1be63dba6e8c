"""The rules in plain Python, for single words. The kernels apply the same rules in bulk."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = ("normal", "hard", "strict")
TILES = "BYG"  # grey, yellow and green, in the order of their digits in a reply code


class Turn(NamedTuple):
    """A guess that did not win, and its reply."""

    guess: str
    reply: str

    def __str__(self) -> str:
        return f"{self.guess}:{self.reply}"


def tiles(guess: str, answer: str) -> str:
    """The reply to a guess. All green is not a win if the answer goes on past the guess."""
    greens = [letter == answer[i : i + 1] for i, letter in enumerate(guess)]
    spare = [letter for i, letter in enumerate(answer) if letter != guess[i : i + 1]]
    reply = ""
    for letter, is_green in zip(guess, greens, strict=True):
        if is_green:
            reply += "G"
        elif letter in spare:
            reply += "Y"
            spare.remove(letter)
        else:
            reply += "B"
    return reply


def reply_code(reply: str) -> int:
    return sum(TILES.index(tile) * 3**i for i, tile in enumerate(reply))


def reply_text(code: int, length: int) -> str:
    return "".join(TILES[code // 3**i % 3] for i in range(length))


def could_be(word: str, turn: Turn) -> bool:
    """Whether the turn would have gone as it did, had `word` been the answer."""
    return word != turn.guess and tiles(turn.guess, word) == turn.reply


def objection(word: str, history: Iterable[Turn], mode: Mode) -> str | None:
    """Why the mode does not allow this guess, or None if it does."""
    for turn in history:
        if mode == "strict" and not could_be(word, turn):
            return f"it could not be the answer after {turn}"
        if mode == "hard" and (lack := _hard_objection(word, turn)):
            return f"after {turn} {lack}"
    return None


def _hard_objection(word: str, turn: Turn) -> str | None:
    shown: Counter[str] = Counter()
    for i, (letter, tile) in enumerate(zip(turn.guess, turn.reply, strict=True)):
        if tile == "G" and word[i : i + 1] != letter:
            return f"letter {i + 1} must be {letter}"
        shown[letter] += tile != "B"
    for letter, copies in shown.items():
        if word.count(letter) < copies:
            return f"it must contain {letter}" + (f" {copies} times" if copies > 1 else "")
    return None
