"""Plain text: one word a line, or words separated by commas or spaces."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from wordlab.inputs.cells import (
    Entry,
    Row,
    Table,
    has_spaced_words,
    is_number,
    is_wordlike,
    split_line,
    split_lines,
)
from wordlab.inputs.headers import is_plain_heading, may_be_heading
from wordlab.inputs.messages import Tally, quote, refusal, warn
from wordlab.inputs.options import ListOptions
from wordlab.inputs.table import table_entries
from wordlab.inputs.text import read_text
from wordlab.model.spelling import normalise

# Fewer than for a table, since every command starts by reading plain lists.
_SAMPLE_LINES = 200


def plain_entries(path: Path, options: ListOptions) -> Iterator[Entry]:
    text = read_text(path)
    if text.lstrip()[:15].lower().startswith(("<!doctype", "<html", "<?xml", "%pdf-", "{\\rtf")):
        raise refusal(path, "this is a web page or a document, not a list. Save it as plain text.")
    top = list(islice(split_lines(text), _SAMPLE_LINES))
    if _has_column_of_numbers(top):
        warn(path, "read as a table, without the numbers that stand beside the words.")
        return table_entries(path, Table(split_lines(text)), options)
    entries = _entries(path, text, _lengths_of_lone_words(top))
    if not top or len(top[0].cells) > 1:
        return entries
    first = list(islice(entries, _SAMPLE_LINES))
    return chain(first[1:] if _starts_with_header(path, first, options) else first, entries)


def _has_column_of_numbers(rows: Sequence[Row]) -> bool:
    """Whether lines pair words with counts or ranks, which would pass for words of digits."""
    paired = [row for row in rows if len(row.cells) > 1 and any(map(is_wordlike, row.cells))]
    counts = (sum(is_number(row.cells[end]) for row in paired) for end in (0, -1))
    return max(counts) >= max(2, 0.6 * len(rows))


def _lengths_of_lone_words(rows: Sequence[Row]) -> set[int]:
    """The words' lengths if the file has one word a line, as a rule; otherwise none."""
    alone = [row.cells[0] for row in rows if len(row.cells) == 1]
    return {len(normalise(word)) for word in alone} if 3 * len(alone) > 2 * len(rows) else set()


def _entries(path: Path, text: str, lone_lengths: set[int]) -> Iterator[Entry]:
    phrases = Tally("skipped titles or phrases, in a list of one word a line")
    for number, line in enumerate(text.split("\n"), 1):
        if line.isalnum():  # nearly every line, so worth a short cut
            yield number, line
        elif _is_phrase(line, words := split_line(line), lone_lengths):
            phrases.add(number, line.strip())
        else:
            yield from ((number, word) for word in words)
    phrases.report(path)


def _is_phrase(line: str, words: Sequence[str], lone_lengths: set[int]) -> bool:
    """Whether a line is like "ice cream", and not two words of the list that share a line."""
    if len(words) < 2 or not lone_lengths or not has_spaced_words(line):
        return False
    lengths = {len(normalise(word)) for word in words}
    return len(lengths) > 1 or not lengths <= lone_lengths


def _starts_with_header(path: Path, entries: Sequence[Entry], options: ListOptions) -> bool:
    """Plain text seldom has one, and `--header` may be meant for the game's other list."""
    (line, first), below = entries[0], [word for _, word in entries[1:]]
    length = len(normalise(first, options.fold_accents))
    if options.header is False or (options.lengths and length not in options.lengths):
        return False
    subject = f"{quote(first)} on line {line}"
    if not may_be_heading(first, below):
        if options.header:
            warn(path, f"kept {subject}, which looks like a word. A # before it would skip it.")
        return False
    if options.header:
        return True
    if is_plain_heading(first, below):
        warn(path, f"skipped {subject} as a header; --no-header keeps it.")
        return True
    warn(path, f"kept {subject} as a word. Say --header if it is a header, or else --no-header.")
    return False
