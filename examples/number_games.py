"""Write the lists of Primel, Nerdle and Mini Nerdle into the current folder.

Each list serves as both the answers and the guesses:

    python examples/number_games.py
    wordlab solve --answers primel.txt --guesses primel.txt --time-limit 60
"""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

Calculation = tuple[str, int | Fraction]  # its text and its value


def primes(digits: int) -> list[str]:
    numbers = range(10 ** (digits - 1), 10**digits)
    return [str(n) for n in numbers if all(n % d for d in range(2, math.isqrt(n) + 1))]


def equations(length: int) -> list[str]:
    """A calculation, `=`, and its result, which is a whole number of 0 or more.

    No number of the calculation is 0, starts with 0 or has a sign.
    """
    found = (
        f"{text}={value}"
        for size in range(3, length - 1)
        for text, value in sums(size)
        if value.denominator == 1 and value >= 0 and not text.isdigit()
    )
    return sorted(equation for equation in found if len(equation) == length)


def sums(size: int) -> Iterator[Calculation]:
    """Every calculation of this many symbols."""
    yield from products(size)
    for last in range(1, size - 1):
        for (left, a), (right, b) in itertools.product(sums(size - last - 1), products(last)):
            yield from ((f"{left}+{right}", a + b), (f"{left}-{right}", a - b))


def products(size: int) -> Iterator[Calculation]:
    yield from numbers(size)
    for last in range(1, size - 1):
        for (left, a), (right, b) in itertools.product(products(size - last - 1), numbers(last)):
            yield from ((f"{left}*{right}", a * b), (f"{left}/{right}", Fraction(a, b)))


def numbers(digits: int) -> list[Calculation]:
    """No equation of up to eight symbols has room for a number of four digits."""
    return [(str(n), n) for n in range(10 ** (digits - 1), min(10**digits, 1000))]


if __name__ == "__main__":
    lists = {"primel": primes(5), "nerdle": equations(8), "mini-nerdle": equations(6)}
    for name, words in lists.items():
        Path(f"{name}.txt").write_text("\n".join(words) + "\n")
        print(f"{name}.txt: {len(words):,}")
