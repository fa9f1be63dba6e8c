import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordlab
from wordlab.engine.workspace import Workspace
from wordlab.jobs.evaluate import play_all
from wordlab.strategies.catalogue import load_strategies, load_strategy
from wordlab.strategies.splits import METRICS

import oracle
from support import shipped, small_games

games = small_games(most_answers=25, most_extra=70)
filters = st.sampled_from(["exact", "loose", "forgetful"])


def spell_paths(game, paths):
    return [[game.guesses[guess] for guess in path if guess >= 0] for path in paths]


def paths_of(game, spec, opener=None):
    written = spec if opener is None else f"{spec}{',' if ':' in spec else ':'}opener={opener}"
    workspace = Workspace(game)
    paths = spell_paths(game, play_all(workspace, load_strategy(written, game)))
    return dict(zip(game.answers, paths, strict=True))


def assert_plays_like(game, spec, choose, data):
    opener = data.draw(st.none() | st.sampled_from(game.guesses))
    assert paths_of(game, spec, opener) == oracle.play(choose, game.answers, opener)


@settings(max_examples=250)
@given(games, st.sampled_from(sorted(METRICS)), st.data())
def test_split_scores(game, name, data):
    assert_plays_like(game, name, oracle.best_split(name, game.guesses, game.mode), data)


@settings(max_examples=200)
@given(games, st.sampled_from(["letter-frequency", "position-frequency"]), filters, st.data())
def test_frequencies(game, name, narrowing, data):
    choose = oracle.frequency(name, game.guesses, game.mode, narrowing)
    assert_plays_like(game, f"{name}:filter={narrowing}", choose, data)


@settings(max_examples=150)
@given(games, st.integers(0, 3), st.integers(0, 3), st.sampled_from(["exact", "loose"]), st.data())
def test_blurdle(game, green, four, narrowing, data):
    choose = oracle.blurdle(game.answers, game.mode, green, four, narrowing)
    assert_plays_like(game, f"blurdle:green={green},four={four},filter={narrowing}", choose, data)


@given(
    games, st.sampled_from(["random", "exclude", "exact", "loose", "forgetful"]), st.integers(0, 9)
)
def test_random_strategies_draw_only_from_their_pool(game, narrowing, seed):
    is_name = narrowing in ("random", "exclude")
    strategy = load_strategy(narrowing if is_name else f"include-exclude:filter={narrowing}", game)
    workspace = Workspace(game)
    paths, lengths = strategy.play(workspace, np.arange(len(game.answers)), seed, 0, path_cap=30)
    for answer, path, length in zip(game.answers, spell_paths(game, paths), lengths, strict=True):
        assert answer not in path[: length - 1]
        assert length > 30 or (len(path), path[-1]) == (length, answer)
        history = [(guess, oracle.reply(guess, answer)) for guess in path]
        for turn, guess in enumerate(path):
            assert oracle.legal(guess, history[:turn], game.mode)
            assert narrowing == "random" or oracle.passes(guess, history[:turn], narrowing)


def test_draws_from_a_narrowed_pool_are_uniform():
    game = wordlab.load_game(answers=shipped("four-letter")[::4])
    opener, answer, workspace = game.guesses[0], 200, Workspace(game)
    history = [(opener, oracle.reply(opener, game.answers[answer]))]
    pool = [i for i, word in enumerate(game.guesses) if oracle.passes(word, history, "exclude")]
    strategy = load_strategy(f"exclude:opener={opener}", game)
    draws = [
        strategy.play(workspace, np.array([answer]), 0, r)[0][0, 1] for r in range(60 * len(pool))
    ]
    drawn, counts = np.unique(draws, return_counts=True)
    assert drawn.tolist() == pool
    assert np.sum((counts - 60) ** 2 / 60) < 2 * len(pool)  # chi-squared, far into its tail


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("name", ["wordle", "nyt", "blurdle"])
def test_every_kind_of_tree_obeys_the_rules_of_every_game(name, mode):
    game = wordlab.load_game(name, mode=mode)
    for spec in "minimax", "letter-frequency:filter=loose", "blurdle:filter=loose":
        for answer, path in list(paths_of(game, spec).items())[::7]:
            history = [(guess, oracle.reply(guess, answer)) for guess in path]
            assert path[-1] == answer
            assert all(oracle.legal(guess, history[:i], mode) for i, guess in enumerate(path))


def test_specs_are_canonical():
    written = ["blurdle: four=04, green=3,opener=SALET", "letter-frequency:filter=exact"]
    loaded = load_strategies(written, wordlab.load_game(), {})
    assert list(map(str, loaded)) == ["blurdle:green=3,opener=salet", "letter-frequency"]
