"""Replies and turns, as people type them."""

from collections.abc import Iterable

from wordlab.model.errors import InputError
from wordlab.model.game import Game, Position, legal_guess
from wordlab.model.rules import Turn

TYPED_TILES = {
    **dict.fromkeys("B0⬛⬜", "B"),
    **dict.fromkeys("Y1🟨🟦", "Y"),  # blue and orange are the game's high-contrast colours
    **dict.fromkeys("G2🟩🟧", "G"),
}
EMOJI_SELECTOR = "\ufe0f"  # comes along with pasted squares


def parse_reply(game: Game, guess: str, text: str) -> str | None:
    """A reply typed as GYB, 210 or squares, in the first of these forms. None is a win."""
    typed = "".join(text.upper().replace(EMOJI_SELECTOR, "").split())
    if typed == "WIN":
        return None
    if len(typed) != len(guess) or not set(typed) <= TYPED_TILES.keys():
        raise InputError(
            f"{text!r} is not a reply to {guess!r}: give {len(guess)} tiles, "
            "as G (green), Y (yellow) and B (grey), as 2, 1 and 0, or as squares."
        )
    colours = "".join(TYPED_TILES[tile] for tile in typed)
    is_win = set(colours) == {"G"} and len(guess) >= max(map(len, game.answers))
    return None if is_win else colours


def parse_turn(position: Position, text: str) -> Turn:
    """WORD:REPLY, as `--after` takes it."""
    word, colon, typed = text.rpartition(":")
    if not colon:
        raise InputError(f"{text!r} is not a turn: write WORD:REPLY, such as salet:BYBBG.")
    guess = legal_guess(position, word)
    colours = parse_reply(position.game, guess, typed)
    if colours is None:
        raise InputError(f"{text!r} is a win, so nothing is left to play.")
    return Turn(guess, colours)


def position_after(game: Game, turns: Iterable[str]) -> Position:
    position = Position.start(game)
    for text in turns:
        position = position.after(parse_turn(position, text))
        if not position.answers:
            raise InputError(f"No answer of {game.name} is left {position}.")
    return position
