"""JSON: an array of words or of records, or an object of such arrays."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wordlab.inputs.cells import SAMPLE_ROWS, Entry, Row
from wordlab.inputs.columns import choose_column
from wordlab.inputs.messages import Tally, listing, quote, refusal
from wordlab.inputs.options import ListOptions
from wordlab.inputs.text import read_text
from wordlab.model.spelling import normalise, unquote

# What an array copied from a script has, and JSON forbids. Strings are matched to step over them.
_SCRIPT_SYNTAX = re.compile(
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"?)
      | '(?P<single_quoted>[^'"\\\n]*)'
      | (?://|\#).* | /\*(?s:.*?)(?:\*/|\Z)
      | ,(?=\s*+[\]}])
      | (?P<odd_space>[^\S\n])""",
    re.VERBOSE,
)


def json_entries(path: Path, options: ListOptions) -> Iterator[Entry]:
    items = _array(path, _parse(path, read_text(path)), options.column)
    if items and all(isinstance(item, dict) for item in items):
        items = _field(path, items, options.column)
    skipped = Tally("skipped items that are not text", unit="item")
    for number, item in enumerate(items, 1):
        if not isinstance(item, str):
            skipped.add(number, _sketch(item))
        elif word := unquote(item):
            yield number, word
    if skipped.count == len(items) > 0:
        raise refusal(path, f"expected an array of words, but found none; {skipped}")
    skipped.report(path)


def _parse(path: Path, text: str) -> Any:
    try:
        try:
            return _load(text)
        except json.JSONDecodeError:
            return _load(_SCRIPT_SYNTAX.sub(_as_json, text))
    except json.JSONDecodeError as error:
        raise refusal(path, f"not valid JSON on line {error.lineno}: {error.msg}.") from None
    except RecursionError:
        raise refusal(path, "the JSON is nested too deeply for a word list.") from None


def _load(text: str) -> Any:
    # Numbers stay as they are written, since digits can be words.
    return json.loads(text, parse_int=str, parse_float=str, strict=False)


def _as_json(match: re.Match[str]) -> str:
    if match["single_quoted"] is not None:
        return f'"{match["single_quoted"]}"'
    return match["string"] or " " + "\n" * match[0].count("\n")


def _array(path: Path, document: Any, wanted: str | None) -> list[Any]:
    if isinstance(document, list):
        return document
    members = document.items() if isinstance(document, dict) else []
    arrays = {name: value for name, value in members if isinstance(value, list)}
    if not arrays:
        raise refusal(path, 'expected a JSON array of words, such as ["cigar", "rebut"].')
    for name, array in arrays.items():
        if len(arrays) == 1 or (wanted is not None and normalise(name) == normalise(wanted)):
            return array
    choices = listing([quote(name) for name in arrays])
    raise refusal(path, f"there are several arrays: {choices}. Pick one with --column NAME.")


def _field(path: Path, records: list[dict[str, Any]], wanted: str | None) -> list[Any]:
    sample = records[:SAMPLE_ROWS]
    names = list(dict.fromkeys(name for record in sample for name in record))
    rows = [Row(0, [_text(record.get(name)) for name in names]) for record in sample]
    name = names[choose_column(path, names, rows, wanted)] if names else ""
    return [record.get(name) for record in records]


def _text(value: Any) -> str:
    return unquote(value) if isinstance(value, str) else ""


def _sketch(item: Any) -> str:
    if isinstance(item, list):
        return "[...]"
    return "{...}" if isinstance(item, dict) else json.dumps(item)
