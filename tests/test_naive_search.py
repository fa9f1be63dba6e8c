"""The naive solver judges the search, so it is judged itself: by a list of every tree."""

import functools
import itertools
import math
import random

import pytest

import oracle
from naive_search import Naive, few_letters, skewed_weights

MODES = ["normal", "hard", "strict"]


@functools.cache
def every_tree(answers, allowed, mode, opening=()):
    """The outcomes of all trees: each is a set of (answer, its number of guesses)."""
    outcomes = set()
    for guess in opening[:1] or allowed:
        buckets = oracle.buckets(guess, answers)
        parts = [[{(guess, 0)}]] if buckets.pop(oracle.WIN, None) else []
        if opening or parts or len(buckets) > 1:
            for tiles, bucket in buckets.items():
                still = tuple(
                    word for word in allowed if oracle.legal(word, [(guess, tiles)], mode)
                )
                parts.append(every_tree(bucket, still, mode, opening[1:]))
            for tree in itertools.product(*parts):
                outcomes.add(frozenset((answer, n + 1) for part in tree for answer, n in part))
    return outcomes


@pytest.mark.parametrize("mode", MODES)
def test_the_naive_solver_agrees_with_a_list_of_every_tree(mode):
    for seed in range(30):
        answers, guesses = few_letters(seed, 6, 9, "abcde", (2, 2, 3))
        weights, rng = skewed_weights(seed, answers, 9), random.Random(seed)
        history = [("af", oracle.reply("af", answers[-1]))][: seed % 2]
        fitting = tuple(word for word in answers if oracle.legal(word, history, "strict"))
        allowed = tuple(word for word in guesses if oracle.legal(word, history, mode))
        opening = tuple(rng.choices(allowed, k=rng.randint(0, 2 if mode == "normal" else 1)))
        trees = every_tree(fitting, allowed, mode, opening)
        ends = [(max(n for _, n in t), sum(weights[a] * n for a, n in t)) for t in trees]
        for left in range(5):
            naive = Naive(answers, guesses, mode, len(history) + left, weights, history)
            total = min((total for worst, total in ends if worst <= left), default=math.inf)
            lost = min(sum(weights[a] for a, n in tree if n > left) for tree in trees)
            assert (naive.total(*opening), naive.lost(*opening)) == (total, lost)
        assert naive.worst(*opening) == (len(history) + min(ends)[0], min(ends)[1])
