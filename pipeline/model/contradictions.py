"""Why no word at all, listed or not, could give some replies."""

from collections import Counter
from collections.abc import Iterable

from wordlab.model.rules import Turn


def contradiction(turn: Turn, history: Iterable[Turn], length: int) -> str | None:
    """A sentence on what is wrong with this turn, where no word is longer than `length`."""
    if why := impossibility(turn, length):
        return f"No word can give {turn}: {why}."
    for earlier in history:
        if why := conflict(earlier, turn, length):
            return f"{turn} contradicts {earlier}: {why}."
    return None


def impossibility(turn: Turn, length: int) -> str | None:
    """Why no word of at most this length gives the reply, or None if one could."""
    places = [letter for letter, tile in zip(*turn, strict=True) if tile != "G"]
    for letter in dict.fromkeys(places):
        shown = "".join(t for own, t in zip(*turn, strict=True) if own == letter and t != "G")
        if "BY" in shown:
            which = "the first of two" if len(shown) == 2 else "an earlier one of the"
            return f"{which} {_name(letter)}'s would be the yellow one"
        room = len(places) - len(shown) + length - len(turn.guess)
        if shown.count("Y") > room:
            cause = "the rest is green, so " if len(places) == 1 else ""
            return f"{cause}there is no other place for the yellow {_name(letter)}"
    return None


def conflict(earlier: Turn, later: Turn, length: int) -> str | None:
    """Why no word gives both replies, if a single place or letter shows it."""
    for place, (was, tile, now, new) in enumerate(zip(*earlier, *later, strict=False), 1):
        if tile == new == "G" and was != now:
            return f"letter {place} cannot be both {_name(was)} and {_name(now)}"
        if was == now and (tile == "G") != (new == "G"):
            change = "was green, and now is not" if tile == "G" else "was not green, and now is"
            return f"the {_name(was)} in place {place} {change}"
    for letter in dict.fromkeys(later.guess):
        before, after = _found(earlier)[letter], _found(later)[letter]
        if before < after and before < earlier.guess.count(letter):
            return f"the word had {_copies(before, letter, 'only')}, and now shows {after}"
        if after < before and after < later.guess.count(letter):
            had = _copies(before, letter, "at least")
            return f"the word had {had}, and now shows {after or 'none'}"
    needed = _found(earlier) | _found(later)
    if needed.total() > length:
        letters = ", ".join(map(_name, sorted(needed.elements())))
        return f"{letters} do not fit in {length} places"
    return None


def _found(turn: Turn) -> Counter[str]:
    return Counter(letter for letter, tile in zip(*turn, strict=True) if tile != "B")


def _copies(count: int, letter: str, qualifier: str) -> str:
    if count == 0:
        return f"no {_name(letter)}"
    return f"{qualifier} {count} {_name(letter)}" + "'s" * (count > 1)


def _name(letter: str) -> str:
    return letter.upper() if letter.isascii() else letter
