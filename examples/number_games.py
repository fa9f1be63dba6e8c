"""Write the lists of Primel, Nerdle and Mini Nerdle into the current folder.

Each list serves as both the answers and the guesses:

    python examples/number_games.py
    wordlab solve --answers primel.txt --guesses primel.txt --time-limit 60
"""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path


def primes(digits: int) -> list[str]:
    numbers = range(10 ** (digits - 1), 10**digits)
    return [str(n) for n in numbers if all(n % d for d in range(2, math.isqrt(n) + 1))]


def equations(length: int) -> list[str]:
    """A calculation, `=`, and its result, which is a whole number of 0 or more.

    No number of the calculation is 0, starts with 0 or has a sign.
    """
    found = []
    for size in range(3, length - 1):
        for left in calculations(size):
            if (result := value(left)).denominator == 1 and result >= 0:
                found.append(f"{left}={result}")
    return sorted(equation for equation in found if len(equation) == length)


def calculations(size: int) -> Iterator[str]:
    """Those of this many symbols, with at least one operator."""
    for digits in range(1, size - 1):
        rest = size - digits - 1
        endings = [*numbers(rest), *calculations(rest)]
        for first in numbers(digits):
            yield from (first + sign + ending for sign in "+-*/" for ending in endings)


def numbers(digits: int) -> Iterator[str]:
    return map(str, range(10 ** (digits - 1), 10**digits))


def value(calculation: str) -> Fraction:
    """Exact, with `*` and `/` before `+` and `-`."""
    total = Fraction(0)
    for term in re.findall(r"[+-]?[^+-]+", calculation):
        above = math.prod(map(int, re.findall(r"(?:^|\*)([+-]?\d+)", term)))
        total += Fraction(above, math.prod(map(int, re.findall(r"/(\d+)", term))))
    return total


if __name__ == "__main__":
    lists = {"primel": primes(5), "nerdle": equations(8), "mini-nerdle": equations(6)}
    for name, words in lists.items():
        Path(f"{name}.txt").write_text("\n".join(words) + "\n")
        print(f"{name}.txt: {len(words):,}")
