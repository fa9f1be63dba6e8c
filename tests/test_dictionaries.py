"""Debian's wngerman, wspanish, wfrench and wukrainian, whole, through `rank` and `evaluate`."""

import random

import pytest

import wordlab

import oracle

pytestmark = [pytest.mark.system, pytest.mark.filterwarnings("ignore::wordlab.WordlabWarning")]


@pytest.mark.parametrize("length", [4, 6, 8])
@pytest.mark.parametrize("language", ["ngerman", "spanish", "french", "ukrainian"])
def test_samples_agree_with_the_oracle(lab, language, length):
    game = wordlab.load_game(answers=f"/usr/share/dict/{language}", length=length)
    if len(game.answers) > 100_000:  # ranking is quadratic, and would take many minutes
        game = wordlab.load_game(answers=game.answers[::4])
    assert not "".join(game.answers).isascii()
    chance = random.Random(0)
    for row in lab.rank(game, openers=chance.sample(game.guesses, 3)).to_pylist():
        sizes = oracle.sizes(row["guess"], game.answers)
        assert (row["buckets"], row["largest_bucket"]) == (len(sizes), max(sizes))
        assert row["expected_remaining"] == sum(size**2 for size in sizes) / len(game.answers)

    def played(strategy):
        return lab.table("games", lab.evaluate(game, strategy)["job"][0].as_py())[
            "path"
        ].to_pylist()

    choose = oracle.frequency("position-frequency", game.guesses, "normal", "exact")
    paths = {path[-1]: path for path in played("position-frequency")}
    sample = chance.sample(game.answers, 2)
    assert oracle.play(choose, sample) == {answer: paths[answer] for answer in sample}
    assert len(paths) == len(game.answers)

    if len(game.answers) < 30_000:  # beyond that, each turn of the oracle takes many seconds
        path = next(path for path in played("entropy") if len(path) == 4)
        left = game.answers
        for guess in path[:2]:
            left = oracle.buckets(guess, left)[oracle.reply(guess, path[-1])]
        assert oracle.best_split("entropy", game.guesses, "normal")(left, ()) == path[2]
