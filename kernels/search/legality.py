"""Keys for "which guesses are legal", which is part of a position under `hard` and `strict`.

The key is a sum over facts, each counted once, and equal sets of facts allow the same guesses.
Under `hard` a fact is a green position, or that a symbol occurs at least so many times; different
histories often reach the same facts. Under `strict` a fact is a guess with its reply.
"""

from wordlab.kernels.board import SYMBOLS
from wordlab.kernels.clues import ANYTHING, HARD, MUST, write_clue
from wordlab.kernels.jit import Array, inline, inner, wide
from wordlab.kernels.machine import scramble
from wordlab.kernels.search.state import Search

GREEN_AT, COPIES, TURN, GUESSES_LEFT, QUESTION = range(5)
SALT0, SALT1 = 0x243F6A8885A308D3, 0x13198A2E03707344  # digits of pi


@inline
def with_fact(key: tuple[int, int], kind: int, subject: int, value: int) -> tuple[int, int]:
    fact = kind << 56 | subject << 28 | value
    return key[0] + scramble(scramble(fact) ^ SALT0), key[1] + scramble(scramble(fact ^ SALT1))


@inner
def rule_key(search: Search, depth: int, reply: int) -> tuple[int, int]:
    """The frame's key, extended by this reply to its guess in hand. Leaves that in `clue`."""
    frame, facts, rule = search.frames[depth], search.facts[depth], search.control[0].rule
    write_clue(search.clue, search.letters, frame.guess, reply, rule)
    key = (frame.rule0, frame.rule1)
    if rule != HARD:
        return with_fact(key, TURN, frame.guess, reply)
    for position in range(len(search.clue)):
        row = search.clue[position]
        if row.place == MUST and not facts[SYMBOLS + position]:
            key = with_fact(key, GREEN_AT, row.symbol, position)
        if row.least > facts[row.symbol] and _is_first_copy(search.clue, position):
            for copies in range(wide(facts[row.symbol]), row.least):
                key = with_fact(key, COPIES, row.symbol, copies)
    return key


@inline
def _is_first_copy(clue: Array, position: int) -> bool:
    earlier = 0
    for other in range(position):
        earlier += clue[other].symbol == clue[position].symbol
    return earlier == 0


@inner
def learn(search: Search, parent: int, child: int, reply: int) -> None:
    """Give frame `child` the key of frame `parent` after this reply, and add the reply's facts."""
    frame, facts = search.frames[child], search.facts[child]
    frame.rule0, frame.rule1 = rule_key(search, parent, reply)
    for position in range(len(search.clue)):
        row = search.clue[position]
        facts[row.symbol] = max(facts[row.symbol], row.least)
        facts[SYMBOLS + position] |= row.place == MUST


@inline
def inherit_rule(search: Search, parent: int, reply: int) -> None:
    """Start the next frame's rule. Frame 0 already holds that of the position entered."""
    if search.control[0].rule == ANYTHING:
        return
    above, frame = search.frames[parent], search.frames[parent + 1]
    frame.rule0, frame.rule1 = above.rule0, above.rule1
    for i in range(search.facts.shape[1]):
        search.facts[parent + 1, i] = search.facts[parent, i]
    if parent:
        learn(search, parent, parent + 1, reply)
