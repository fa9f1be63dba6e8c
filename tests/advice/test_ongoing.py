import pytest

from wordlab import InputError, load_game
from wordlab.advice.ongoing import OngoingGame
from wordlab.model.rules import Turn


@pytest.fixture
def ongoing():
    return OngoingGame(load_game())


def test_it_falls_back_to_the_guess_list_and_undo_returns(ongoing):
    ongoing.enter(Turn("guana", "GGGGB"))
    assert ongoing.is_off_list and "guano" in ongoing.position.answers
    assert ongoing.undo() == ("guana", "GGGGB")
    assert not ongoing.is_off_list and len(ongoing.position.answers) == 2315
    with pytest.raises(InputError, match="no turn to undo"):
        ongoing.undo()


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (Turn("crane", "GGGGY"), "No word can give crane:GGGGY: the rest is green"),
        (Turn("speed", "BBBYB"), "speed:BBBYB: the first of two E's would be the yellow one"),
        (Turn("crane", "GBBBB"), "contradicts courd:BBBBB: the C in place 1 was not green"),
        (Turn("vixen", "BBBYB"), "contradicts salet:BBBBB: the word had no E"),
        (Turn("jiffy", "GYGGY"), "No word of wordle can give jiffy:GYGGY"),
        (Turn("nymph", "GBYBB"), "contradicts salet:BBBBB and courd:BBBBB, taken together"),
    ],
)
def test_a_reply_that_fits_nothing_is_named_and_changes_nothing(ongoing, turn, message):
    ongoing.enter(Turn("salet", "BBBBB"))
    ongoing.enter(Turn("courd", "BBBBB"))
    before = ongoing.position
    with pytest.raises(InputError, match=message):
        ongoing.enter(turn)
    assert ongoing.position is before


def test_a_win_must_fit_the_earlier_replies(ongoing):
    ongoing.enter(Turn("salet", "BBBBB"))
    with pytest.raises(InputError, match="contradicts salet:BBBBB"):
        ongoing.check_win("crane")


def test_a_word_beyond_a_weighted_list_is_as_likely_as_the_least():
    game = load_game(answers=["ab", "cd"], guesses=["ef", "eg"], weights={"ab": 5, "cd": 2})
    ongoing = OngoingGame(game)
    ongoing.enter(Turn("ef", "GB"))
    assert ongoing.position.game.weights == (5, 2, 2, 2)
