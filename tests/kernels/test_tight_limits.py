"""The rules that refute a limit. Each must be sound, and must save the work it is there for."""

import itertools

import numpy as np
import pytest

from wordlab.kernels.search.state import IMPOSSIBLE, LOST, TOTAL

import oracle
from asking import WEIGHINGS, Asker, whole_game
from naive_search import Naive, sampled

BARELY_TOO_MANY = sampled(1, 140, 200)  # for three guesses


@pytest.mark.parametrize(("goal", "weighing"), [(TOTAL, "none"), (LOST, "none"), (LOST, "close")])
def test_cores_from_another_position_refute_no_guess_that_would_do(goal, weighing):
    answers, guesses = BARELY_TOO_MANY
    asker = Asker(BARELY_TOO_MANY, weights=WEIGHINGS[weighing](answers))
    searcher, rng = asker.at(3, LOST), np.random.default_rng(0)
    assert searcher.solve(1).total == 1
    assert searcher._control["cores"] > 0
    for size in 139, 125, 110:
        some = np.sort(rng.choice(140, size, replace=False))
        naive = Naive([answers[i] for i in some], guesses, "normal", 3, asker.weights)
        truth = naive.lost() if goal == LOST else min(naive.total(), IMPOSSIBLE)
        searcher.enter(some, [], 3, goal=goal)
        assert searcher.solve(min(truth + 1, IMPOSSIBLE)).total == truth


def test_no_guess_tells_a_core_apart_and_those_refuted_keep_it_together():
    lists = BARELY_TOO_MANY
    asker = Asker(lists)
    searcher = asker.at(3)
    searcher.solve()
    search, found = searcher._search, int(searcher._control["cores"])
    words = [lists.guesses[rank] for rank in asker.space.ranks]
    assert found > 2
    for members, keeping in itertools.islice(zip(search.cores, search.keeping, strict=True), found):
        core = {words[search.columns[member]] for member in members}
        buckets = [len(oracle.buckets(word, core)) for word in words]
        assert max(buckets) < len(core)
        kept = np.unpackbits(keeping.view(np.uint8), bitorder="little")[: len(words)]
        assert kept.tolist() == [count == 1 for count in buckets]


@pytest.mark.parametrize(("mode", "nodes"), [("normal", 10_000), ("hard", 40_000)])
def test_four_guesses_are_quickly_seen_to_be_too_few_for_wordle(mode, nodes):
    asker = whole_game("wordle-answers", mode)
    searcher = asker.at(4, LOST)
    assert all(asker.opening(searcher, [word], 1) for word in asker.guesses[::100])
    assert searcher.nodes < nodes
