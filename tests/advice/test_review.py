import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlab import InputError, WordlabWarning, load_game
from wordlab.advice import budget
from wordlab.advice.review import read_answer, review, with_answer
from wordlab.engine.workspace import Workspace

import oracle
from support import shipped, small_games

NO_LIMIT = 99


@settings(max_examples=50)
@given(game=small_games(most_answers=7, most_extra=4), data=st.data())
def test_grades_follow_their_definitions(no_proofs, game, data):
    optimal, answer = (
        oracle.Optimal(game.guesses, game.mode),
        data.draw(st.sampled_from(game.answers)),
    )

    def value(left, history):
        return optimal.least(left, optimal.allowed(history), NO_LIMIT)[0] / len(left)

    words, expected, left, history = [], [], game.answers, ()
    while answer not in words and len(words) < 3:
        words.append(guess := data.draw(st.sampled_from(optimal.allowed(history))))
        q = optimal.total(guess, left, optimal.allowed(history), NO_LIMIT) / len(left)
        count, loss, tiles = len(left), q - value(left, history), oracle.reply(guess, answer)
        left, history = oracle.buckets(guess, left)[tiles], (*history, (guess, tiles))
        expected.append((count, loss, q - 1 - (0 if guess == answer else value(left, history))))
    grades = review(Workspace(game), no_proofs, words, answer)
    assert [(g.remaining, g.loss, g.luck) for g in grades] == list(map(pytest.approx, expected))
    assert all(grade.exact and grade.loss >= 0 for grade in grades)


@pytest.mark.parametrize("shortage", [None, "MOST_PROVABLE_BYTES", "MOST_MATRIX_BYTES", "SECOND"])
@pytest.mark.parametrize("guess", ["aback", "fuzzy"])
def test_luck_averages_zero_and_no_loss_is_negative(no_proofs, monkeypatch, shortage, guess):
    if shortage:
        monkeypatch.setattr(budget, shortage, 0)
    game = load_game(answers=shipped("wordle-answers")[::100], guesses=["fuzzy"])
    grades = [review(Workspace(game), no_proofs, [guess], answer)[0] for answer in game.answers]
    assert sum(grade.luck for grade in grades) == pytest.approx(0, abs=1e-9)
    assert {(grade.loss > 0, grade.exact) for grade in grades} == {(True, not shortage)}


def test_the_word_played_is_compared_too(no_proofs, monkeypatch):
    monkeypatch.setattr("wordlab.advice.appraisal.FEW", 1)
    (grade,) = review(Workspace(load_game()), no_proofs, ["salet"], "pilot")
    assert (grade.best, grade.loss, grade.exact) == ("salet", 0, False)


def test_an_unlisted_answer_is_added_with_a_warning():
    game = load_game(answers=["ab", "cd"])
    with pytest.warns(WordlabWarning, match="'ba' is not a listed answer"):
        wider = with_answer(game, read_answer(game, ["ab"], "BA"))
    assert wider.answers == wider.guesses == ("ab", "ba", "cd")


@pytest.mark.parametrize(
    ("words", "answer", "message"),
    [
        (["crane", "zzzzz"], None, "Unknown word 'zzzzz'"),
        (["crane"], "toolong", "cannot be an answer"),
        (["pilot", "crane"], "pilot", "'crane' cannot follow"),
        (["plant", "crane"], "pilot", "not allowed in hard mode"),
    ],
)
def test_mistakes_are_named(no_proofs, words, answer, message):
    game = load_game(mode="hard")
    with pytest.raises(InputError, match=message):
        review(Workspace(game), no_proofs, words, read_answer(game, words, answer))
