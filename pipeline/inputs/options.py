"""The options that choose a game, and say how to read its lists."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Literal

from wordlab.inputs.declaring import Options, option

Words = str | Path | Iterable[str] | list[Path]  # a file, the words themselves, or several files


@dataclass(frozen=True)
class GameOptions(Options):
    panel = "The game"

    game: str | Path | None = option("wordle, nyt, blurdle, or a game file.", "NAME_OR_TOML")
    _: KW_ONLY
    answers: Words | None = option(
        "Replace the answers, or define a new game.", "FILE", Path, several=True
    )
    guesses: Words | None = option("Replace the guesses.", "FILE", Path, several=True)
    mode: str | None = option("Which guesses are legal.", "normal|hard|strict")
    max_guesses: int | Literal["none"] | None = option("The guess limit.", "N|none", int | str)
    length: int | str | Sequence[int] | None = option(
        "Keep only the words of these lengths.", "N[,N]", int | str | list[int], ()
    )
    fold_accents: bool = option("Read é as e, and so on.", kind=bool, default=False)
    column: str | None = option("The column of a table that has the words.", "NAME")
    header: bool | None = option("Whether a table's first row is a header.", kind=bool)


@dataclass(frozen=True)
class ListOptions:
    """What a reader needs of the `GameOptions`.

    One set serves all the lists of a game, so a file ignores those that do not apply to it.
    """

    lengths: tuple[int, ...] = ()
    fold_accents: bool = False
    column: str | None = None
    header: bool | None = None
