"""A word list in any format, as clean sorted words."""

from collections.abc import Iterable
from pathlib import Path

from wordlab.inputs.cells import Entry
from wordlab.inputs.messages import Tally, quote, refusal
from wordlab.inputs.options import ListOptions
from wordlab.inputs.plain import plain_entries
from wordlab.inputs.table import table_entries
from wordlab.model.errors import InputError
from wordlab.model.limits import MAX_LENGTH, MAX_WORDS, MIN_LENGTH
from wordlab.model.spelling import is_word, normalise

__all__ = ["ListOptions", "read_words"]

_LENGTHS = range(MIN_LENGTH, MAX_LENGTH + 1)
_LENGTH_RULE = f"a word's length must be {MIN_LENGTH} to {MAX_LENGTH} symbols"
_DEFAULTS = ListOptions()


def read_words(path: Path, options: ListOptions = _DEFAULTS) -> list[str]:
    """The distinct words of a file, at least one, sorted by code point.

    What is skipped or merged is told in a `WordlabWarning`.
    """
    for length in options.lengths:
        if length not in _LENGTHS:
            raise InputError(f"--length {length} is out of range: {_LENGTH_RULE}.")
    entries, unit = _entries(path, options)
    return sorted(_collect(path, entries, unit, options))


def _entries(path: Path, options: ListOptions) -> tuple[Iterable[Entry], str]:
    """What may be the file's words, and what their places are counted in.

    Each format's library is slow to import, so only the one that is needed is.
    """
    match path.suffix.lower():
        case ".csv" | ".tsv" | ".tab":
            from wordlab.inputs.delimited import delimited_table

            table = delimited_table(path)
        case ".json":
            from wordlab.inputs.jsonlist import json_table

            table = json_table(path, options.column)
        case ".parquet" | ".pq":
            from wordlab.inputs.parquet import parquet_table

            table = parquet_table(path)
        case _:
            return plain_entries(path, options), "line"
    return table_entries(path, table, options), table.unit


def _collect(path: Path, entries: Iterable[Entry], unit: str, options: ListOptions) -> list[str]:
    words: dict[str, None] = {}  # keeps the file's order, which is usually quick to sort
    skipped = Tally("skipped entries that are not words", unit)
    merged = Tally("merged duplicates", unit)
    lengths = frozenset(options.lengths or _LENGTHS)
    for place, text in entries:
        word = normalise(text, options.fold_accents)
        if not is_word(word):
            skipped.add(place, text)
        elif len(word) not in lengths:
            if not options.lengths:
                raise _bad_length(path, f"{unit} {place}", word)
        elif word in words:
            merged.add(place, text)
        elif len(words) < MAX_WORDS:
            words[word] = None
        else:
            raise _too_many(path)
    if not words:
        raise _no_words(path, options, skipped)
    skipped.report(path)
    merged.report(path)
    return list(words)


def _bad_length(path: Path, place: str, word: str) -> InputError:
    return refusal(
        path,
        f"{quote(word)} ({place}) has length {len(word):,}, but {_LENGTH_RULE}. "
        "To pick words out of a dictionary, use --length, such as --length 5.",
    )


def _too_many(path: Path) -> InputError:
    return refusal(path, f"more than {MAX_WORDS:,} words, the limit. --length can pick fewer.")


def _no_words(path: Path, options: ListOptions, skipped: Tally) -> InputError:
    if options.lengths:
        lengths = " or ".join(map(str, options.lengths))
        return refusal(path, f"there are no words of length {lengths} (--length).")
    cause = f"; {skipped}" if skipped.count else ": the list is empty."
    return refusal(path, f"there are no words{cause}")
