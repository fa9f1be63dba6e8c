"""A user's file as bytes, text or TOML."""

import difflib
import tomllib
from pathlib import Path
from typing import Any

from wordlab.inputs.encoding import decode
from wordlab.inputs.messages import refusal
from wordlab.model.errors import InputError
from wordlab.model.limits import MAX_FILE_BYTES, MAX_FILE_MIB

_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_DOS_END_OF_FILE = "\x1a"


def read_bytes(path: Path) -> bytes:
    """The content of a file or pipe."""
    try:
        return _read_within_limit(path)
    except FileNotFoundError:
        raise _missing(path) from None
    except IsADirectoryError:
        raise refusal(path, "this is a folder, not a file.") from None
    except OSError as error:
        raise refusal(path, f"cannot read the file: {error.strerror}.") from None
    except ValueError:
        raise refusal(path, "this is not a valid file name.") from None


def read_text(path: Path) -> str:
    """The text of a file in any usual encoding, with each line end as a line feed."""
    text = decode(path, read_bytes(path)).lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    if not text or text.isspace():
        raise refusal(path, "the file is empty.")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise refusal(path, f"not valid TOML: {error}.") from None
    except RecursionError:
        raise refusal(path, "not valid TOML: it is nested too deeply.") from None


def _read_within_limit(path: Path) -> bytes:
    if path.stat().st_size <= MAX_FILE_BYTES:
        with path.open("rb") as file:
            # A pipe has no size until it is read.
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) <= MAX_FILE_BYTES:
            return content
    raise refusal(path, f"the file is too large: the size limit is {MAX_FILE_MIB} MiB.")


def _missing(path: Path) -> InputError:
    try:
        names = [neighbour.name for neighbour in path.parent.iterdir() if neighbour != path]
    except OSError:
        names = []
    nearest = " or ".join(map(repr, difflib.get_close_matches(path.name, names, n=3)))
    return refusal(path, "no such file." + (f" Did you mean {nearest}?" if nearest else ""))
