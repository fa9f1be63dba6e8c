"""What the user has said about how to read a list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ListOptions:
    """`--length`, `--fold-accents`, `--column` and `--header/--no-header`.

    One set serves all the lists of a game, so a file ignores those that do not apply to it.
    """

    lengths: tuple[int, ...] = ()
    fold_accents: bool = False
    column: str | None = None
    header: bool | None = None
