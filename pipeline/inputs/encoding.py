"""Bytes to text: which encoding a file has, or that it is not text at all."""

import codecs
import re
from pathlib import Path

from wordlab.inputs.messages import refusal, warn

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_SIGNATURES = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive. Save the words as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document. Save the words as CSV or plain text",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"PAR1\x15": "Parquet. As a word list, its name must end in .parquet",
    b"%PDF-": "a PDF document. Save the words as plain text",
    b"{\\rtf": "an RTF document. Save the words as plain text",
}
_CONTROLS = re.compile("[\x01-\x08\x0e-\x1f\x7f]")
_SAMPLE = 65_536
_BINARY = "this is a binary file, not text."


def decode(path: Path, content: bytes) -> str:
    _refuse_other_formats(path, content)
    encoding = _marked_encoding(content) or _unmarked_utf16(content[:_SAMPLE])
    if encoding is None and _is_binary(content[:_SAMPLE].decode("latin-1")):
        raise refusal(path, _BINARY)
    try:
        text = content.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding or _is_mostly_utf8(content):
            raise refusal(path, _damage(content, error.start, encoding or "UTF-8")) from None
        text = _decode_windows_1252(path, content)
    if _is_binary(text):
        raise refusal(path, _BINARY)
    return text


def _refuse_other_formats(path: Path, content: bytes) -> None:
    for signature, description in _SIGNATURES.items():
        if content.startswith(signature):
            raise refusal(path, f"this is a binary file, not text: it is {description}.")


def _marked_encoding(content: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)


def _unmarked_utf16(sample: bytes) -> str | None:
    """UTF-16 gives itself away by the zero half of each line end and ASCII letter."""
    first, second = sample[0::2].count(0), sample[1::2].count(0)
    if abs(first - second) * 32 <= len(sample) or max(first, second) < 2:
        return None
    encoding = "UTF-16-LE" if second > first else "UTF-16-BE"
    return None if _is_binary(sample.decode(encoding, "replace")) else encoding


def _is_binary(text: str) -> bool:
    """A few stray control characters spoil only their own words."""
    sample = text[:_SAMPLE]
    return "\0" in text or len(_CONTROLS.findall(sample)) > 4 + len(sample) // 50


def _is_mostly_utf8(content: bytes) -> bool:
    """Reading such a file as Windows-1252 would garble every accent that is intact."""
    text = content.decode("UTF-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text.count("\ufffd") * 2 <= beyond_ascii


def _damage(content: bytes, offset: int, encoding: str) -> str:
    line = content[:offset].decode(encoding, "replace").count("\n") + 1
    return f"line {line} is not valid {encoding}. The file is damaged, or mixes encodings."


def _decode_windows_1252(path: Path, content: bytes) -> str:
    try:
        text = content.decode("cp1252")
    except UnicodeDecodeError:
        raise refusal(
            path, "this is binary, or text in an unknown encoding. Save it as UTF-8."
        ) from None
    warn(path, "not UTF-8, so read as Windows-1252. If letters look wrong, save it as UTF-8.")
    return text
