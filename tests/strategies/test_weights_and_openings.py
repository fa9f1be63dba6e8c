"""Strategies and `rank` with weights, openings and plain functions, against their definitions."""

import functools
import itertools
import math
from collections import Counter

import pytest

import wordlab
from wordlab.jobs import rank
from wordlab.strategies.splits import METRICS

import oracle
from naive_search import few_letters, sampled


def weighted(lists, **rules):
    weights = {answer: 1 + i * i % 5 for i, answer in enumerate(lists.answers)}
    return wordlab.load_game(answers=lists.answers, guesses=lists.guesses, weights=weights, **rules)


def split(game, opening, answers):
    """The weights in each bucket."""
    found = {}
    for answer in answers:
        replies = tuple(oracle.reply(word, answer) for word in opening)
        found.setdefault(replies, []).append(game.weights_by_answer[answer])
    return list(found.values())


def cost(game, name, guess, left):
    buckets = split(game, [guess], left)
    squares = sum(sum(bucket) * len(bucket) for bucket in buckets)
    return {
        "tile-score": -sum(oracle.points(guess, [a]) * game.weights_by_answer[a] for a in left),
        "expected-remaining": squares,
        "minimax": (max(map(len, buckets)), squares),
        "entropy": math.prod(sum(bucket) ** sum(bucket) for bucket in buckets),
        "most-parts": -sum(map(max, buckets)),
    }[name]


@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_weighted_split_strategies(lab, name, mode):
    game = weighted(few_letters(1, 30, 50, "abcde", (3, 4)), mode=mode, max_guesses=3)
    weights = game.weights_by_answer

    def choose(left, history):
        legal = [g for g in game.guesses if oracle.legal(g, history, mode)]
        useful = [g for g in legal if len(oracle.buckets(g, left)) > 1] or left
        return min(
            useful, key=lambda g: (cost(game, name, g, left), -(g in left and weights[g]), g)
        )

    expected = oracle.play(choose, game.answers, None)
    assert lab.tree(game, name).paths == list(expected.values())
    games = Counter()
    for answer, path in expected.items():
        games[len(path)] += weights[answer]
    (row,) = lab.evaluate(game, name).to_pylist()
    assert row["histogram"] == [games[n] for n in range(1, max(games) + 1)]
    assert row["total"] == sum(n * count for n, count in games.items())
    assert row["mean"] == row["total"] / sum(game.weights)
    assert row["lost"] == sum(count for n, count in games.items() if n > 3)


def test_repeats_of_a_random_strategy_and_the_grid_are_weighted(lab):
    game = weighted(sampled(1, 40, 60))
    (row,) = lab.evaluate(game, "exclude", repeats=3).to_pylist()
    played = lab.table("games", row["job"]).to_pylist()
    assert row["total"] == sum(g["n_guesses"] * game.weights_by_answer[g["answer"]] for g in played)
    assert sum(row["histogram"]) == 3 * sum(game.weights)
    cell = lab.grid(game, green=2, four=4).to_pylist()[0]
    assert cell["total"] == lab.tree(game, "blurdle").total


@pytest.mark.parametrize("name", ["entropy", "letter-frequency", "blurdle", "exclude", "optimal"])
def test_an_opening_is_played_whatever_the_replies(lab, name):
    game = weighted(sampled(2, 30, 50))
    opening = [game.answers[0], game.guesses[-1], game.answers[5]]
    (row,) = lab.evaluate(game, f"{name}:opener={'  '.join(opening).upper()}").to_pylist()
    assert row["opener"] == " ".join(opening)
    for played in lab.table("games", row["job"]).to_pylist():
        answer = played["answer"]
        forced = opening[: opening.index(answer) + 1] if answer in opening else opening
        assert played["path"][:3] == forced


def described(game, opening):
    buckets, weight = split(game, opening, game.answers), sum(game.weights)
    points = (
        oracle.points(word, [a]) * w for word in opening for a, w in game.weights_by_answer.items()
    )
    return {
        "expected_remaining": sum(sum(b) * len(b) for b in buckets) / weight,
        "entropy": sum(sum(b) / weight * math.log2(weight / sum(b)) for b in buckets),
        "largest_bucket": max(map(len, buckets)),
        "buckets": len(buckets),
        "tile_score": sum(points) / weight,
        "is_answer": any(word in game.answers for word in opening),
    }


@pytest.mark.parametrize(
    ("by", "sign"), [("entropy", -1), ("expected_remaining", 1), ("buckets", -1)]
)
def test_rank_keeps_the_best_pairs(lab, monkeypatch, by, sign):
    monkeypatch.setattr(rank, "PAIR_REPLIES_PER_SHARD", 10_000)
    game = weighted(few_letters(2, 30, 40, "abcde", (3,)))
    truth = {" ".join(p): described(game, p) for p in itertools.combinations(game.guesses, 2)}
    rows = lab.rank(game, by=by, opening_words=2, top=7).to_pylist()
    best = sorted(sign * row[by] for row in truth.values())[:7]
    assert [sign * row[by] for row in rows] == pytest.approx(best)
    for row in rows:
        assert {key: row[key] for key in truth[row["guess"]]} == pytest.approx(truth[row["guess"]])
    assert len(lab.table("openers", rows[0]["job"])) == 3 * 7


def test_rank_measures_named_openings_and_single_words(lab):
    game = weighted(sampled(3, 40, 60))
    named = [game.guesses[0], " ".join(game.guesses[5:7]), " ".join(game.guesses[9:12])]
    rows = lab.rank(game, openers=named).to_pylist() + lab.rank(game, top=3).to_pylist()
    assert len(rows) == 6
    for row in rows:
        truth = described(game, row["guess"].split())
        assert {key: row[key] for key in truth} == pytest.approx(truth)


def test_rank_breaks_a_tie_as_the_strategy_does(lab):
    game = wordlab.load_game(answers=["aa", "bb"], weights={"aa": 1, "bb": 9})
    assert lab.rank(game)["guess"][0].as_py() == lab.tree(game, "expected-remaining").guess == "bb"


def test_arguments_of_the_wrong_kind_get_a_message(lab):
    game = wordlab.load_game(answers=["aa", "bb"])
    with pytest.raises(wordlab.InputError, match="one strategy"):
        lab.tree(game, ["entropy", "minimax"])
    with pytest.raises(wordlab.InputError, match="--top takes a whole number"):
        lab.solve(game, top=2.5)


def power_sum(sizes, power=2):
    return sum(size**power for size in sizes)


def test_a_plain_function_is_a_strategy(lab):
    game = wordlab.load_game(answers=sampled(4, 40, 40).answers)
    cubes = functools.partial(power_sum, power=3)
    rows = lab.evaluate(
        game, [power_sum, "expected-remaining", cubes, lambda position: position.answers[0]]
    )
    assert rows["strategy"].to_pylist() == [
        "power_sum",
        "expected-remaining",
        "power_sum",
        "<lambda>",
    ]
    assert rows["total"][0] == rows["total"][1]
    assert len(set(rows["job"].to_pylist())) == 4
    swept = lab.evaluate(game, power_sum, sweep={"power": [2, 3]})
    assert swept["total"].to_pylist() == rows["total"].to_pylist()[::2]


def test_a_function_whose_surroundings_change_is_played_again(lab):
    game = wordlab.load_game(answers=sampled(4, 40, 40).answers)

    def entropy(position):
        return position.answers[place]

    openers = []
    for place in 0, -1:  # noqa: B007
        (row,) = lab.evaluate(game, entropy).to_pylist()
        openers.append(row["opener"])
    assert (openers, row["strategy"]) == ([game.answers[0], game.answers[-1]], "entropy()")
    with pytest.raises(wordlab.RunError, match=r"<lambda> failed .*ZeroDivisionError.*line \d+"):
        lab.evaluate(game, lambda sizes: 1 / 0)
    generator = (word for word in game.answers)
    with pytest.raises(wordlab.InputError, match="cannot be sent"):
        lab.evaluate(game, lambda position: next(generator))
