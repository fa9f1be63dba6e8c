"""A user's file as bytes, text or TOML."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any

import wordlab.configs
from wordlab.inputs.messages import quote, refusal, warn
from wordlab.model.errors import InputError
from wordlab.model.limits import MAX_FILE_BYTES, MAX_FILE_MIB

_SHIPPED = Path(wordlab.configs.__file__).parent
# Among all the encodings that it knows, charset_normalizer garbles short lists.
_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1f\x7f]")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\s,;]{0,20}")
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
    text = _decode(path, read_bytes(path)).lstrip("\ufeff").rstrip(_DOS_END_OF_FILE)
    if not text or text.isspace():
        raise refusal(path, "the file is empty.")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    # Every command reads a shipped game, and need not wait for the detection of encodings to load.
    text = (
        path.read_text("utf-8") if path.parent == _SHIPPED and path.is_file() else read_text(path)
    )
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise refusal(path, f"not valid TOML: {error}.") from None
    except RecursionError:
        raise refusal(path, "not valid TOML: it is nested too deeply.") from None


def _decode(path: Path, content: bytes) -> str:
    from charset_normalizer import from_bytes

    unicode = _UNICODE + (_UNMARKED_UTF_16 if b"\0" in content else [])
    # A list is no prose: judged by its "mess", good UTF-8 would lose to Windows-1252.
    matches = (from_bytes(content, cp_isolation=e, threshold=10) for e in (unicode, ["cp1252"]))
    match = next(filter(None, matches), None)
    text = str(match[0]) if match else "\0"
    # A few stray control characters spoil only their own words.
    if "\0" in text or len(_CONTROLS.findall(text, 0, 5000)) > 4 + len(text[:5000]) // 50:
        raise refusal(path, "this is binary, or text in an unknown encoding. Save it as UTF-8.")
    if match and match[0].encoding == "cp1252" and (word := _ACCENTED_WORD.search(text)):
        warn(path, f"not UTF-8, so read as Windows-1252. If {quote(word[0])} is wrong, use UTF-8.")
    return text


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
