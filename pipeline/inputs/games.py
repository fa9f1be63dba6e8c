"""From a name, a game file or word lists to a `Game`."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from wordlab.inputs.declaring import Options, option, takes
from wordlab.inputs.options import GameOptions, ListOptions, Words
from wordlab.inputs.settings import CONFIGS, find_config, read_settings
from wordlab.inputs.text import read_toml
from wordlab.inputs.wordlist import read_words
from wordlab.model.errors import InputError, unknown
from wordlab.model.game import Game
from wordlab.model.limits import MAX_LENGTH, MAX_SYMBOLS, MAX_WORDS, MIN_LENGTH
from wordlab.model.rules import MODES, Mode
from wordlab.model.spelling import is_word, normalise

GAMES = {name: CONFIGS / f"{name}.toml" for name in ("wordle", "nyt", "blurdle")}
MAX_LIMIT = 1000

Source = str | Path | Iterable[str]


@dataclass(frozen=True)
class _Heading(Options):
    name: str | None = option()


@takes(GameOptions)
def load_game(given: GameOptions) -> Game:
    """A shipped game (`wordle`, the default, `nyt` or `blurdle`), a game file, or a new game.

    `answers` and `guesses` are each a file or a list of words. With `game` they replace its lists,
    and without it they define a new one. Answers are always added to the guesses.
    """
    if given.game is None and given.answers is None and given.guesses is not None:
        raise InputError("A new game needs --answers. To replace only the guesses, name a --game.")
    is_new = given.game is None and given.answers is not None
    path = Path() if is_new else find_config("game", given.game or "wordle", GAMES, Path())
    name, own = ("custom", GameOptions()) if is_new else _read_game_file(path)
    options = replace(own, **given.given())
    reading = list_options(options)
    loaded = Game(
        _without_controls(name),
        *_read_lists(_sources(options.answers), _sources(options.guesses), reading),
        max_guesses=_limit(6 if options.max_guesses is None else options.max_guesses),
        mode=_mode(options.mode or "normal"),
        fold_accents=reading.fold_accents,
    )
    is_changed = {"answers", "guesses"} & given.given().keys() or reading != list_options(own)
    if is_changed and (is_new or path not in GAMES.values() or not _same_lists(loaded, path)):
        mark = hashlib.sha256("".join(loaded.checksums).encode()).hexdigest()[:8]
        return replace(loaded, name=f"{loaded.name}@{mark}")
    return loaded


def list_options(options: GameOptions) -> ListOptions:
    lengths = _lengths(() if options.length is None else options.length)
    return ListOptions(lengths, options.fold_accents, options.column or None, options.header)


def _read_game_file(path: Path) -> tuple[str, GameOptions]:
    values = read_toml(path)
    try:
        heading, own = read_settings([_Heading, GameOptions], values, path.parent)
        if own.game is not None:
            raise InputError("A game file cannot name another game. Give its lists.")
        if own.answers is None:
            raise InputError("The key 'answers' is missing.")
    except InputError as error:
        raise InputError(f"{str(path)!r}: {error}") from None
    return heading.name or path.stem, own


def _sources(words: Words | None) -> Sequence[Source]:
    if isinstance(words, list) and all(isinstance(one, Path) for one in words):
        return words
    return [] if words is None else [cast(Source, words)]


def _same_lists(game: Game, path: Path) -> bool:
    return game.checksums == load_game(path).checksums


def _read_lists(
    answers: Sequence[Source], guesses: Sequence[Source], options: ListOptions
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


def _identity(source: Source) -> object:
    return Path(source) if isinstance(source, str | Path) else id(source)


def _read_list(source: Source, options: ListOptions) -> list[str]:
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
