"""From a name, a game file or word lists to a `Game`."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from wordlab.inputs.settings import CONFIGS, OneOrMore, Settings, find_config, validate
from wordlab.inputs.text import read_toml
from wordlab.inputs.wordlist import ListOptions, read_words
from wordlab.model.errors import InputError, unknown
from wordlab.model.game import Game
from wordlab.model.limits import MAX_LENGTH, MAX_SYMBOLS, MAX_WORDS, MIN_LENGTH
from wordlab.model.rules import MODES, Mode
from wordlab.model.spelling import is_word, normalise

GAMES = {name: CONFIGS / f"{name}.toml" for name in ("wordle", "nyt", "blurdle")}
MAX_LIMIT = 1000

Words = str | Path | Iterable[str]  # a file, or the words themselves


class GameFile(Settings):
    name: str | None = None
    answers: OneOrMore[str]
    guesses: OneOrMore[str] = Field(default_factory=list)
    max_guesses: int | str = 6
    mode: str = "normal"
    length: OneOrMore[int] | str = Field(default_factory=list)
    fold_accents: bool = False
    column: str | None = None
    header: bool | None = None


def load_game(
    game: str | Path | None = None,
    *,
    answers: Words | None = None,
    guesses: Words | None = None,
    length: int | str | Sequence[int] = (),
    fold_accents: bool = False,
    column: str | None = None,
    header: bool | None = None,
    mode: str | None = None,
    max_guesses: int | Literal["none"] | None = None,
) -> Game:
    """A shipped game (`wordle`, the default, `nyt` or `blurdle`), a game file, or a new game.

    `answers` and `guesses` are each a file or a list of words. With `game` they replace its lists,
    and without it they define a new one. Answers are always added to the guesses.
    """
    if game is None and answers is None and guesses is not None:
        raise InputError("A new game needs --answers. To replace only the guesses, name a --game.")
    is_new = game is None and answers is not None
    path = Path() if is_new else find_config("game", game or "wordle", GAMES, Path())
    file = GameFile(answers=[]) if is_new else validate(GameFile, read_toml(path), repr(str(path)))
    own = ListOptions(_lengths(file.length), file.fold_accents, file.column, file.header)
    options = ListOptions(
        _lengths(length) or own.lengths,
        fold_accents or own.fold_accents,
        column or own.column,
        own.header if header is None else header,
    )
    own_answers = [path.parent / Path(name).expanduser() for name in file.answers]
    own_guesses = [path.parent / Path(name).expanduser() for name in file.guesses]
    loaded = Game(
        _without_controls(file.name or path.stem or "custom"),
        *_read_lists(
            own_answers if answers is None else [answers],
            own_guesses if guesses is None else [guesses],
            options,
        ),
        max_guesses=_limit(file.max_guesses if max_guesses is None else max_guesses),
        mode=_mode(mode or file.mode),
        fold_accents=options.fold_accents,
    )
    is_changed = answers is not None or guesses is not None or options != own
    if is_changed and (is_new or path not in GAMES.values() or not _same_lists(loaded, path)):
        mark = hashlib.sha256("".join(loaded.checksums).encode()).hexdigest()[:8]
        return replace(loaded, name=f"{loaded.name}@{mark}")
    return loaded


def _same_lists(game: Game, path: Path) -> bool:
    return game.checksums == load_game(path).checksums


def _read_lists(
    answers: Sequence[Words], guesses: Sequence[Words], options: ListOptions
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    read: dict[object, list[str]] = {}  # a file that is named twice is read, and warned of, once
    for source in [*answers, *guesses]:
        if _identity(source) not in read:
            read[_identity(source)] = _read_list(source, options)
    hidden = sorted({word for source in answers for word in read[_identity(source)]})
    allowed = sorted({word for words in read.values() for word in words})
    if not hidden:
        raise InputError("The game has no answers.")
    if len(allowed) > MAX_WORDS:
        raise InputError(f"The lists hold {len(allowed):,} words; the limit is {MAX_WORDS:,}.")
    if (symbols := len(set("".join(allowed)))) > MAX_SYMBOLS:
        raise InputError(f"The lists use {symbols:,} distinct symbols; the limit is {MAX_SYMBOLS}.")
    return tuple(hidden), tuple(allowed)


def _identity(source: Words) -> object:
    return Path(source) if isinstance(source, str | Path) else id(source)


def _read_list(source: Words, options: ListOptions) -> list[str]:
    if isinstance(source, Path) and source.parent == CONFIGS / ".." / "data":
        return _read_shipped(source, options.lengths)
    if isinstance(source, str | Path):
        return read_words(Path(source).expanduser(), options)
    words = [normalise(word, options.fold_accents) for word in source]
    words = [word for word in words if not options.lengths or len(word) in options.lengths]
    for word in words:
        if not (is_word(word) and MIN_LENGTH <= len(word) <= MAX_LENGTH):
            raise InputError(f"{word!r} is not a word of {MIN_LENGTH} to {MAX_LENGTH} symbols.")
    return words


def _read_shipped(path: Path, lengths: tuple[int, ...]) -> list[str]:
    """These are clean, and lie beside `configs` in a checkout and in a wheel alike."""
    words = path.read_text(encoding="ascii").split()
    return [word for word in words if not lengths or len(word) in lengths]


def _lengths(given: int | str | Sequence[int]) -> tuple[int, ...]:
    texts = str(given).split(",") if isinstance(given, int | str) else map(str, given)
    allowed = {str(length): length for length in range(MIN_LENGTH, MAX_LENGTH + 1)}
    try:
        return tuple(sorted({allowed[text.strip()] for text in texts}))
    except KeyError:
        raise InputError(
            f"--length takes {MIN_LENGTH} to {MAX_LENGTH}, as in 5 or 4,5, not {given!r}."
        ) from None


def _limit(value: int | str) -> int | None:
    text = str(value).strip().lower()
    if text == "none":
        return None
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_LIMIT):
        raise InputError(f"--max-guesses must be from 1 to {MAX_LIMIT}, or none, not {value!r}.")
    return int(text)


def _mode(written: str) -> Mode:
    if (mode := normalise(written)) not in MODES:
        raise unknown("mode", mode, MODES)
    return mode


def _without_controls(name: str) -> str:
    if any(unicodedata.category(symbol) == "Cc" for symbol in name):
        raise InputError(f"The game's name {name!r} holds a control character.")
    return name
