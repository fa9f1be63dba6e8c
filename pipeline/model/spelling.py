"""The one spelling of a word, and the symbols that may form it."""

import re
import unicodedata

# Byte-order marks, zero-width spaces, soft hyphens and direction marks come with pasted text.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# İ is the only letter whose lower case is longer: an i with a second dot.
_SECOND_DOT = re.compile("(?<=i)\u0307+")
# Accents, and the optional vowel points of Hebrew and Arabic. Other marks are left alone, since
# they are part of the spelling: Indic vowels, Japanese voicing, the stroke of ≠.
_ACCENTS = re.compile(
    "[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652]"
)

_DOUBLE_QUOTES = '"“”„«»'
_SINGLE_QUOTES = "'‘’‚"
SEPARATORS = ",;|，、；،"
_RESERVED = frozenset(SEPARATORS + _DOUBLE_QUOTES + "#`[]{}\ufffd")
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling


def normalise(text: str, fold_accents: bool = False) -> str:
    """`text` stripped, composed (NFC) and in lower case.

    Lower case keeps the length: ß stays, and İ becomes i. Σ becomes ς at the end of a word and σ
    elsewhere, as lower-case Greek is written.
    """
    if text.isascii():
        return text.strip().lower()
    if not fold_accents and _is_already_normal(text):
        return text
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).lower()
    if fold_accents:
        text = _ACCENTS.sub("", unicodedata.normalize("NFD", text))
    if "\u0307" in text:
        text = _SECOND_DOT.sub("", text)
    return unicodedata.normalize("NFC", text).strip()


def is_word(text: str) -> bool:
    """Whether `text`, of whatever length, can be written in a list or a tree and read back."""
    return text.isalnum() or (bool(text) and all(map(_is_symbol, text)) and not _is_quoted(text))


def unquote(text: str) -> str:
    """`text` without the spaces and quotes around it. A lone apostrophe is part of the word."""
    if text.isalnum():
        return text
    text = _INVISIBLE.sub("", text).strip().strip(_DOUBLE_QUOTES).strip()
    return text[1:-1].strip() if _is_quoted(text) else text


def _is_already_normal(text: str) -> bool:
    return text.isalpha() and text.islower() and unicodedata.is_normalized("NFC", text)


def _is_symbol(symbol: str) -> bool:
    if symbol.isspace() or symbol in _RESERVED:
        return False
    return symbol.isprintable() or symbol in _JOINERS


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in _SINGLE_QUOTES and text[-1] in _SINGLE_QUOTES
