"""The search against the naive solver, on games large enough to reach all of it.

A bound that is one too high shows only where the cut-off is one above the truth, and only if the
table does not know the answer already. So questions are asked at that edge, from an empty table.
`make mutants` shows what these tests notice.
"""

import contextlib
import functools
import itertools
import math
import random

import numpy as np
import pytest

from wordlab.kernels import clues
from wordlab.kernels.search.searcher import HaltedError, Searcher, Space
from wordlab.kernels.search.state import IMPOSSIBLE, UNLIMITED

import oracle
from naive_search import Naive, families, few_letters, sampled

RULES = {"normal": clues.ANYTHING, "hard": clues.HARD, "strict": clues.EXACT}
in_every_mode = pytest.mark.parametrize("mode", RULES)


class Trial:
    """A searcher and the naive solver, side by side in one game."""

    def __init__(self, lists, mode, table_bytes=1 << 16):
        answers, guesses = lists
        self.answers, self.guesses = tuple(answers), tuple(sorted({*answers, *guesses}))
        self.mode = mode
        self.longest = max(map(len, self.guesses))
        symbols = sorted({*"".join(self.guesses), " "})
        spellings = [[*map(symbols.index, word.ljust(self.longest))] for word in self.guesses]
        columns = [*map(self.guesses.index, self.answers)]
        self.space = Space(np.array(spellings, np.uint8), np.array(columns), table_bytes)
        self.searcher = Searcher(self.space, RULES[mode])

    def naive_at(self, history=()):
        return naive_solver(self.answers, self.guesses, self.mode, history)

    def go(self, limit=None, history=()):
        self.naive = self.naive_at(history).within(limit)
        answers = np.array(sorted(map(self.answers.index, self.naive.answers)))
        turns = [(self.guesses.index(g), oracle.code(tiles, self.longest)) for g, tiles in history]
        self.position = answers, turns, min(self.naive.left, UNLIMITED)
        self.searcher.enter(*self.position)

    def forget(self):
        """Empty the table, and make the searcher take the position as a new one."""
        self.space.table[:] = 0
        self.searcher.enter(*self.position, width=1)
        self.searcher.enter(*self.position)

    def check_total(self, beta=IMPOSSIBLE):
        exact = min(self.naive.total(), IMPOSSIBLE)
        total, guess = self.searcher.solve(beta)
        assert min(beta, exact) <= total <= exact
        assert guess is not None or total >= beta
        assert guess is None or self.naive.total(self.guesses[guess]) == total

    def check_first_best(self):
        exact = self.naive.total()
        if exact < math.inf:
            total, guess = self.searcher.solve(exact + 1, alphabetical=True)
            assert (total, guess) == (exact, self.guesses.index(self.naive.first_best()))

    def check_opener(self, opener, slack=math.inf):
        """With the cut-off this far above the opener's total."""
        exact = min(self.naive.total(opener), IMPOSSIBLE)
        beta = min(exact + slack, IMPOSSIBLE) if exact < IMPOSSIBLE else IMPOSSIBLE
        bound = self.searcher.bound_opener(self.guesses.index(opener), beta)
        total = self.searcher.finish_opener(bound, beta)
        assert bound <= total, opener
        assert min(beta, exact) <= total <= exact, opener

    def check_cut_offs(self):
        least = min(self.naive.total(), 4 * len(self.naive.answers))
        cut_offs = [least - 5, least - 1, least, least + 1, IMPOSSIBLE]
        for beta in cut_offs:
            self.forget()
            self.check_total(beta)
        self.forget()
        self.check_first_best()
        self.forget()
        for beta in cut_offs:  # each builds on the bounds that the last has left
            self.searcher.enter(*self.position)
            self.check_total(beta)
        self.check_first_best()

    def check_openers(self, count):
        words = self.naive.words
        openers = random.Random(0).sample(words, min(count, len(words)))
        for slacks in [1], [0, math.inf], [-3, 1]:
            self.forget()
            for opener in openers:
                for slack in slacks:
                    self.check_opener(opener, slack)

    def limits(self):
        """None, the tightest that can be met, and one that cannot."""
        tightest, _ = self.naive_at().worst()
        return None, tightest, tightest - 1

    def history(self, rng, turns):
        """Turns of a game, in which any word may be played: a searcher does not ask."""
        answer = rng.choice(self.answers)
        played = [guess for guess in rng.sample(self.guesses, turns) if guess != answer]
        return tuple((guess, oracle.reply(guess, answer)) for guess in played)


@functools.cache  # so that the mutants need not work it out again
def naive_solver(answers, guesses, mode, history):
    return Naive(answers, guesses, mode, history=history)


@in_every_mode
def test_small_families_under_every_limit_with_one_table(mode):
    for seed in range(40):
        lists = families(seed, 6 + seed % 7, 24, stems=2, letters="abcdefgh", length=3)
        trial = Trial(lists, mode, table_bytes=1 << 16 if seed % 4 else 1)
        for limit in [0, 1, 2, 3, 4, 5, None][:: 1 if seed % 2 else -1]:
            trial.go(limit)
            for opener in trial.guesses[::3]:
                trial.check_opener(opener, slack=1)
        for limit in trial.limits():
            trial.go(limit)
            trial.check_cut_offs()


LARGE_GAMES = {
    "families": families(1, 22, 140, stems=3),
    "more-families": families(2, 30, 100),
    "mixed-lengths": few_letters(1, 70, 170, "abcde", (2, 3, 4)),
    "few-replies": few_letters(0, 66, 300, "abcdefghij", (3,)),
    "repeated-letters": few_letters(1, 100, 200),
    "wordle": sampled(1, 120, 200),
    "four-and-five-letters": sampled(3, 100, 200, ("four-letter", "wordle-answers")),
    "over-255-answers": few_letters(0, 256, 400, "abcdefghi", (5,)),
}


@in_every_mode
@pytest.mark.parametrize("game", LARGE_GAMES)
def test_a_large_game(game, mode):
    trial = Trial(LARGE_GAMES[game], mode)
    for limit in trial.limits():
        trial.go(limit)
        trial.check_cut_offs()
        trial.check_openers(6)


@pytest.mark.system
@in_every_mode
@pytest.mark.parametrize("lengths", [(6, 7), (11,)])
def test_a_large_game_whose_replies_need_more_than_a_byte(lengths, mode):
    trial = Trial(few_letters(1, 150, 250, "ab" if 11 in lengths else "abc", lengths), mode)
    for limit in trial.limits():
        trial.go(limit)
        trial.check_cut_offs()
        trial.check_openers(6)


@in_every_mode
def test_positions_of_one_game_share_a_table(mode):
    """Few letters, so that many histories leave the same answers but different legal guesses."""
    for seed in range(6):
        trial = Trial(families(seed, 7, 40, stems=1, letters="abcdefgh", length=3), mode)
        rng = random.Random(seed)
        for _ in range(60):
            trial.go(None, trial.history(rng, rng.randint(1, 2)))
            trial.check_total()
            trial.check_opener(rng.choice(trial.naive.words), slack=1)


@in_every_mode
def test_the_second_turn_of_a_large_game(mode):
    trial, rng = Trial(LARGE_GAMES["mixed-lengths"], mode), random.Random(0)
    for _ in range(40):
        trial.go(None, trial.history(rng, 1))
        trial.check_cut_offs()


def test_each_fact_of_hard_mode_is_in_the_key():
    """Only abcd splits the answers. It is illegal once the second A is green, or two are shown."""
    idle = ["azzz", "ayyy", "zazz", "azza"]
    trial = Trial((["aaab", "aaac", "aaad", "aaae"], ["abcd", *idle]), "hard")
    for turns in range(4):
        for played in itertools.permutations(idle, turns):
            trial.go(None, tuple((guess, oracle.reply(guess, "aaab")) for guess in played))
            assert trial.searcher.solve().total == (10 if {"zazz", "azza"} & {*played} else 8)


def test_the_only_way_to_win_may_be_a_guess_with_two_buckets():
    """The word that splits one family shows a green in the other, which rules out its word."""
    answers = ["ap", "bp", "cp", "dp", "er", "fr", "gr", "hr"]
    trial = Trial((answers, ["xrabc", "rpefg", "rz", "yy"]), "hard")
    trial.go(3)
    assert trial.searcher.solve() == (24, trial.guesses.index("rz"))
    trial.go(4)
    trial.forget()
    for opener in ["ap", "er", "yy"]:  # by the third, ceilings are tabulated and exact
        trial.check_opener(opener)


def test_refuting_spares_the_few_guesses_that_meet_a_tight_limit():
    for seed in [30, 87, 145, 147, 151, 250]:  # in these, the best guess is tried late
        trial = Trial(families(seed, 12, 60, stems=2, letters="abcdefgh", length=3), "normal")
        trial.go(3)
        trial.check_cut_offs()


@pytest.mark.parametrize("half", [0, 1])
def test_half_a_key_is_not_a_match(half):
    trial = Trial(LARGE_GAMES["families"], "normal", table_bytes=1)
    trial.space.keys[:, half] = 0
    trial.go()
    trial.check_cut_offs()


@in_every_mode
def test_a_search_halted_at_any_point_leaves_nothing_false(mode):
    trial = Trial(LARGE_GAMES["families"], mode)
    trial.go()
    trial.check_total()
    for work in range(0, trial.searcher.work, trial.searcher.work // 50):
        trial.forget()
        trial.searcher.allow(work)
        with contextlib.suppress(HaltedError):
            trial.check_total()
        trial.searcher.allow(None)
        trial.searcher.enter(*trial.position)
        trial.check_total()
