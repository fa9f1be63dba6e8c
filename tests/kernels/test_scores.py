import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlab.engine.workspace import Workspace
from wordlab.kernels import scores
from wordlab.strategies.splits import readable_measures

import oracle
from support import small_games


@given(small_games(most_answers=70, most_extra=90), st.data())
def test_measures_of_any_subsets_agree_with_the_oracle(game, data):
    workspace = Workspace(game)
    guesses = data.draw(st.lists(st.sampled_from(game.guesses), min_size=1, max_size=12))
    answers = sorted(
        set(game.answers) - data.draw(st.sets(st.sampled_from(game.answers[1:] or ["-"])))
    )
    subsets, count = (
        (workspace.guess_numbers(guesses), workspace.answer_numbers(answers)),
        len(answers),
    )
    measured = readable_measures(workspace.measure(*subsets), count)
    listed = scores.bucket_sizes(workspace.board, *subsets, workspace.tally)
    for i, guess in enumerate(guesses):
        sizes = oracle.sizes(guess, answers)
        assert [size for size in listed[i] if size] == sorted(sizes, reverse=True)
        assert {name: column[i] for name, column in measured.items()} == pytest.approx(
            {
                "expected_remaining": sum(size**2 for size in sizes) / count,
                "entropy": sum(size / count * math.log2(count / size) for size in sizes),
                "largest_bucket": max(sizes),
                "buckets": len(sizes),
                "tile_score": oracle.points(guess, answers) / count,
            }
        )


@pytest.mark.parametrize(
    ("one", "other"), [([4, 1, 1, 1, 1], [2, 2, 2, 2]), ([6, 1, 1, 1, 1, 1, 1], [3, 3, 2, 2, 2])]
)
def test_equal_entropies_tie_exactly(one, other):
    weights = scores.entropy_weights(6)
    assert np.sum(weights[one]) == np.sum(weights[other]) > 0
