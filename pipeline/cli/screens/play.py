"""The game in a terminal, played or watched."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from wordlab.cli.console import tell, text
from wordlab.cli.terminal import LEGEND, ask, counted, has_colour, tile, tile_row
from wordlab.model.boards import BoardsMatch
from wordlab.model.errors import InputError
from wordlab.model.game import Game
from wordlab.model.match import Match
from wordlab.pages.game.keyboard import keyboard_rows, symbol_name

PAUSE_SECONDS = 0.5
TURNS_WATCHED = 16

Played = TypeVar("Played", Match, BoardsMatch)


def play_by_hand(console: Console, match: Match) -> None:
    take_turns(console, match, _show_board, f"The answer was {match.answer}.")


def take_turns(
    console: Console, match: Played, show: Callable[[Console, Played], None], revelation: str
) -> None:
    """`revelation` ends a game that is not won."""
    keys = keyboard_rows(match.game)
    console.print(text(_rules_line(match.game), "bold"))
    tell("Type a guess, or Ctrl-D to give up.")
    if not has_colour(console):
        tell(LEGEND)
    with suppress(EOFError):
        while not match.is_over:
            _take_guess(match)
            console.print()
            show(console, match)
            if not match.is_over:
                _show_keyboard(console, match, keys)
    if match.is_won:
        console.print(text(f"You won in {guesses_made(match)}.", "bold"))
    else:
        console.print(text("Out of guesses. " * match.is_over + revelation, "bold"))


def watch(console: Console, match: Match, strategy: str) -> None:
    introduce(console, match.game)
    *early, last = match.turns
    for turn in early[:TURNS_WATCHED]:
        console.print(tile_row(console, *turn, match.game.letters))
        time.sleep(PAUSE_SECONDS if console.is_terminal else 0)
    if skipped := early[TURNS_WATCHED:]:
        console.print(text(f"and {len(skipped):,} more, then", "dim"))
    console.print(tile_row(console, *last, match.game.letters))
    announce(console, match, f"{strategy} found {match.answer}")


def introduce(console: Console, game: Game) -> None:
    console.print(text(_rules_line(game), "bold"))
    if not has_colour(console):
        tell(LEGEND)


def announce(console: Console, match: Match | BoardsMatch, feat: str) -> None:
    lateness = "" if match.is_won else f", past the limit of {match.game.max_guesses}"
    console.print(text(f"{feat} in {guesses_made(match)}{lateness}.", "bold"))


def _rules_line(game: Game) -> str:
    lengths = " or ".join(map(str, sorted(set(map(len, game.answers)))))
    limit = game.max_guesses
    guesses = "no guess limit" if limit is None else counted(limit, "guess", "guesses")
    rule = f"{game.boards} boards" if game.boards > 1 else f"{game.mode} mode"
    return f"{game.title}: {lengths} {symbol_name(game)}s, {guesses}, {rule}."


def guesses_made(match: Match | BoardsMatch) -> str:
    return counted(len(match.guesses), "guess", "guesses")


def _take_guess(match: Match | BoardsMatch) -> None:
    limit = match.game.max_guesses
    prompt = f"Guess {len(match.guesses) + 1}{f' of {limit}' if limit else ''}> "
    while True:
        line = ask(prompt)
        try:
            if line:
                return match.guess(line)
        except InputError as error:
            if line.lower() in ("quit", "exit"):  # unless it is a word of the game
                raise EOFError from None
            tell(error, "red")


def _show_board(console: Console, match: Match) -> None:
    for turn in match.turns:
        console.print(tile_row(console, *turn, match.game.letters))
    if set(match.turns[-1].reply) == {"G"} and not match.is_solved:
        console.print(text("All green, but the answer is longer."))
    console.print()


def _show_keyboard(console: Console, match: Match | BoardsMatch, rows: list[list[str]]) -> None:
    """Absent symbols drop out, which shows with or without colour."""
    tiles, widest = match.best_tiles(), max(map(len, rows))
    for row in rows:
        keys = (
            Text("   ")
            if tiles.get(symbol) == "B"
            else tile(console, symbol, tiles.get(symbol, ""), match.game.letters)
            for symbol in row
        )
        console.print(Text(" " * (3 * (widest - len(row)) // 2)) + Text().join(keys))
    console.print()
