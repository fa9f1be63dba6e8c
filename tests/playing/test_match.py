import pytest

from wordlab import InputError, load_game
from wordlab.model.match import Match, draw_answer
from wordlab.pages.game.keyboard import capital, keyboard_rows

from support import shipped


def test_a_refused_guess_costs_no_turn():
    match = Match(load_game(mode="hard", max_guesses=2), "pilot")
    match.guess("PLANT")
    for word in "zzzzz", "crane":
        with pytest.raises(InputError):
            match.guess(word)
    assert not match.is_over
    match.guess("pilot")
    assert match.is_won and match.guesses == ["plant", "pilot"]


def test_a_key_keeps_its_best_tile():
    match = Match(load_game(), "those", ["geese", "other"])
    assert [match.best_tiles()[symbol] for symbol in "ego"] == ["G", "B", "Y"]


def test_a_seed_repeats_the_draw():
    game = load_game()
    draws = [draw_answer(game, seed) for seed in (0, 0, 1)]
    assert draws[0] == draws[1] != draws[2]


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ([*shipped("wordle-answers"), "señor"], ["ñ", "qwertyuiop", "asdfghjkl", "zxcvbnm"]),
        (["1+2=3", "9-4=5", "7*0=0"], ["*+-012", "34579="]),
        (["мир", "рим"], ["имр"]),
    ],
)
def test_the_keyboard_holds_the_alphabet(words, rows):
    assert list(map("".join, keyboard_rows(load_game(answers=words)))) == rows


def test_a_capital_is_one_symbol():
    assert list(map(capital, "ßж+")) == ["ß", "Ж", "+"]
