"""The options that choose a game, and say how to read its lists."""

import contextlib
import re
import stat
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self

from wordlab.inputs.declaring import Options, option
from wordlab.model.limits import MAX_BOARDS, MIN_BOARDS
from wordlab.model.spelling import normalise

Words = str | Path | Iterable[str] | list[Path]  # a file, the words themselves, or several files
Weights = str | Path | Mapping[str, Any] | Any  # a file, a mapping or a data frame


@dataclass(frozen=True, eq=False, repr=False)
class GameOptions(Options):
    panel = "The game"

    game: str | Path | None = option(
        "wordle, nyt, nyt-likely, blurdle, or a game file.", "NAME_OR_TOML"
    )
    _: KW_ONLY
    answers: Words | None = option(
        "Replace the answers, or define a new game.", "FILE[:NAME]", Path, several=True
    )
    guesses: Words | None = option("Replace the guesses.", "FILE[:NAME]", Path, several=True)
    weights: Weights | None = option("How likely each answer is: words and numbers.", "FILE", Path)
    weight_column: str | None = option("The column that has the weights.", "NAME")
    exclude: Words | None = option(
        "Words that are not answers, and stay guesses.", "FILE", Path, repeats=True
    )
    mode: str | None = option("Which guesses are legal.", "normal|hard|strict")
    max_guesses: int | Literal["none"] | None = option("The guess limit.", "N|none", int | str)
    boards: int | None = option(
        "Hide N answers at once, with N + 5 guesses.", "N", int, least=MIN_BOARDS, most=MAX_BOARDS
    )
    length: int | str | Sequence[int] | None = option(
        "Keep only the words of these lengths.", "N[,N]", int | str | list[int], ()
    )
    fold_accents: bool = option("Read é as e, and so on.", kind=bool, default=False)
    letters: str | None = option('Letters to keep or to merge, as in "ñ ı=I".', "LETTERS")
    encoding: str | None = option("Of files that are not Unicode, as in iso-8859-2.", "NAME")
    column: str | None = option("The column, sheet or array of words, where no :NAME says.", "NAME")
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
    letters: str = ""
    encoding: str | None = None
    is_aside: bool = False  # not one of the game's lists, so `column` may well not be meant for it
    is_picked: bool = False  # `column` was written after this file's name, so it must be there

    def for_file(self, written: Path) -> tuple[Path, Self]:
        """The file of `FILE` or `FILE:NAME`, and the options for it alone."""
        path, name = split_pick(written)
        if name is None:
            return path, self
        return path, replace(self, column=name, is_aside=False, is_picked=True)

    def spell(self, text: str) -> str:
        return normalise(text, self.fold_accents, self.letters)


def split_pick(written: Path) -> tuple[Path, str | None]:
    """`words.ts:ANSWERS` is a list within `words.ts`, unless a file has the whole name."""
    text = str(written)
    for end in [len(text), *(colon.start() for colon in re.finditer(":(?=.)", text))]:
        with contextlib.suppress(OSError, ValueError):
            if not stat.S_ISDIR((file := Path(text[:end])).stat().st_mode):
                return file, text[end + 1 :] or None
    return written, None
