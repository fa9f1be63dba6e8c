"""JSON and JSON5: an array of words or of records, or an object of such arrays."""

import re
from pathlib import Path
from typing import Any

import pyjson5

from wordlab.inputs.cells import SAMPLE_ROWS, Row, Table, as_cell
from wordlab.inputs.messages import listing, quote, refusal
from wordlab.inputs.text import read_text
from wordlab.model.spelling import normalise

# As in every other list, though not in JSON5. No quote follows, so it is not within a string.
_COMMENT = re.compile(r'#(?<![^\s,]#)[^"#\n]*$', re.MULTILINE)


def json_table(path: Path, wanted: str | None) -> Table:
    items = _array(path, _parse(path, _COMMENT.sub("", read_text(path))), wanted)
    records = [item if isinstance(item, dict) else {"": item} for item in items]
    names = list(dict.fromkeys(name for record in records[:SAMPLE_ROWS] for name in record))
    cells = ([as_cell(record.get(name)) for name in names] for record in records)
    return Table((Row(*row) for row in enumerate(cells, 1)), names, "item")


def _parse(path: Path, text: str) -> Any:
    try:
        return pyjson5.decode(text)
    except pyjson5.Json5NestingTooDeep:
        raise refusal(path, "the JSON is nested too deeply for a word list.") from None
    except (pyjson5.Json5Exception, ValueError) as error:
        place = re.search(r"near (\d+)", str(error.args[0]))
        line = text.count("\n", 0, int(place[1]) if place else None) + 1
        raise refusal(path, f"not valid JSON on line {line}.") from None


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
