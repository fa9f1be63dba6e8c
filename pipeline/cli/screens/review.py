"""A graded game as it looks in a terminal."""

from collections.abc import Sequence

from rich.text import Text

from wordlab.advice.review import Grade
from wordlab.cli.console import out, say, table, text
from wordlab.cli.terminal import LEGEND, counted, has_colour, tile_row
from wordlab.model.match import Match


def show_review(match: Match, grades: Sequence[Grade]) -> None:
    shown = table([], ["guess", "answers", "best", "loss", "luck", "exact"])
    for column in (1, 3, 4):
        shown.columns[column].justify = "right"
    for grade in grades:
        cells = (grade.remaining, grade.best, f"{grade.loss:.3f}", f"{grade.luck:+z.3f}")
        row: list[Text] = [tile_row(out, grade.guess, grade.reply), *map(text, cells)]
        shown.add_row(*row, text(grade.exact))
    out.print(shown)
    out.print()
    loss, luck = sum(grade.loss for grade in grades), sum(grade.luck for grade in grades)
    say(f"{_outcome(match)} In all, loss {loss:.3f} and luck {luck:+z.3f}.", "bold")
    for grade in filter(lambda grade: grade.risked, grades):
        kept = (
            f"{grade.safe} would have kept it" if grade.safe else "another guess would have kept it"
        )
        say(f"{grade.guess} gave up a sure win, with {grade.remaining:,} answers left: {kept}.")
    say("Loss is the expected guesses given away; luck is the guesses that the reply saved.", "dim")
    if not all(grade.exact for grade in grades):
        say("A turn that is not exact is compared with a few likely guesses only.", "dim")
    if not has_colour(out):
        say(LEGEND)


def _outcome(match: Match) -> str:
    guesses = counted(len(match.guesses), "guess", "guesses")
    if match.is_solved:
        return f"Won in {guesses}." if match.is_won else f"Solved in {guesses}, past the limit."
    return f"Did not find {match.answer} in {guesses}."
