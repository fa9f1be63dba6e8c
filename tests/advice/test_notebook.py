import pytest

from wordlab import InputError, load_game
from wordlab.advice.notebook import Notebook
from wordlab.rules import Turn


@pytest.fixture
def notebook():
    return Notebook(load_game())


def test_it_falls_back_to_the_guess_list_and_undo_returns(notebook):
    notebook.enter(Turn("guana", "GGGGB"))
    assert notebook.is_off_list and "guano" in notebook.position.answers
    assert notebook.undo() == ("guana", "GGGGB")
    assert not notebook.is_off_list and len(notebook.position.answers) == 2315
    with pytest.raises(InputError, match="no turn to undo"):
        notebook.undo()


@pytest.mark.parametrize(
    ("turn", "message"),
    [
        (Turn("crane", "GGGGY"), "No word of wordle can give crane:GGGGY"),
        (Turn("crane", "GBBBB"), "crane:GBBBB contradicts courd:BBBBB: "),
        (Turn("nymph", "GBYBB"), "contradicts salet:BBBBB and courd:BBBBB, taken together"),
    ],
)
def test_a_reply_that_fits_nothing_is_named_and_changes_nothing(notebook, turn, message):
    notebook.enter(Turn("salet", "BBBBB"))
    notebook.enter(Turn("courd", "BBBBB"))
    before = notebook.position
    with pytest.raises(InputError, match=message):
        notebook.enter(turn)
    assert notebook.position is before


def test_a_win_must_fit_the_earlier_replies(notebook):
    notebook.enter(Turn("salet", "BBBBB"))
    with pytest.raises(InputError, match="contradicts salet:BBBBB"):
        notebook.check_win("crane")
