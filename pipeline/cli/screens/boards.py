"""Several boards as they look in a terminal: side by side, played, watched or graded."""

import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from wordlab.cli.console import out, say, table, text
from wordlab.cli.screens.play import PAUSE_SECONDS, announce, guesses_made, introduce, take_turns
from wordlab.cli.terminal import LEGEND, has_colour, tile_row
from wordlab.model.boards import BoardsMatch
from wordlab.model.game import Game
from wordlab.model.rules import Turn

if TYPE_CHECKING:
    from wordlab.advice.boards import Grade

GAP, WIDEST = 3, 160
Panels = Mapping[str, Sequence[Turn]]  # each board's turns, under its heading


def side_by_side(console: Console, panels: Panels, game: Game) -> Iterator[Text]:
    """As many across as the terminal has room for."""
    columns = [
        [text(heading, "dim"), *(tile_row(console, *turn, game.letters) for turn in turns)]
        for heading, turns in panels.items()
    ]
    width = max(3 * game.length, *(cell.cell_len for column in columns for cell in column))
    across = max(1, (min(console.width, WIDEST) + GAP) // (width + GAP))
    for start in range(0, len(columns), across):
        for cells in zip_longest(*columns[start : start + across], fillvalue=Text()):
            padded = (cell + Text(" " * (width + GAP - cell.cell_len)) for cell in cells[:-1])
            yield Text().join([*padded, cells[-1]])
        yield Text()


def play_by_hand(console: Console, match: BoardsMatch) -> None:
    take_turns(console, match, _show_boards, f"The answers were {', '.join(match.answers)}.")


def watch(console: Console, match: BoardsMatch, strategy: str) -> None:
    introduce(console, match.game)
    if console.is_terminal:
        for number, guess in enumerate(match.guesses, 1):
            console.print(text(f"Guess {number}: {guess}", "dim"))
            time.sleep(PAUSE_SECONDS)
    _show_boards(console, match)
    announce(console, match, f"{strategy} found {', '.join(match.answers)}")


def show_review(match: BoardsMatch, grades: Sequence["Grade"]) -> None:
    _show_boards(out, match)
    rows = [
        {
            "guess": grade.guess,
            "answers": " ".join(f"{count:,}" if count else "-" for count in grade.remaining),
            "best": grade.best,
            "loss": f"{grade.loss:.3f}",
            "luck": f"{grade.luck:+z.3f}",
            "exact": grade.exact,
        }
        for grade in grades
    ]
    out.print(table(rows, list(rows[0])))
    out.print()
    loss, luck = sum(grade.loss for grade in grades), sum(grade.luck for grade in grades)
    say(f"{_outcome(match)} In all, loss {loss:.3f} and luck {luck:+z.3f}.", "bold")
    say(
        "Loss is the expected guesses given away; luck is the guesses that the replies saved.",
        "dim",
    )
    if not all(grade.exact for grade in grades):
        say("A turn that is not exact is judged by the strategy boards, which estimates.", "dim")
    if not has_colour(out):
        say(LEGEND)


def _show_boards(console: Console, match: BoardsMatch) -> None:
    panels = {
        f"Board {number}{': won' * board.is_solved}": board.turns
        for number, board in enumerate(match.boards, 1)
    }
    for line in side_by_side(console, panels, match.game):
        console.print(line)


def _outcome(match: BoardsMatch) -> str:
    if match.unsolved:
        return f"Did not find {', '.join(match.unsolved)} in {guesses_made(match)}."
    guesses = guesses_made(match)
    return f"Won in {guesses}." if match.is_won else f"Solved in {guesses}, past the limit."
