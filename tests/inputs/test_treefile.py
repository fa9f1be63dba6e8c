import pytest

from wordlab.inputs.treefile import read_tree
from wordlab.model.errors import InputError, WordlabWarning
from wordlab.outputs.treefile import write_tree

pytestmark = pytest.mark.filterwarnings("error::wordlab.model.errors.WordlabWarning")

GAMES = [("salet", "brond", "école"), ("salet",)]


def games_of(path):
    return [guesses for _, guesses in read_tree(path)]


def test_round_trip(tmp_path):
    path = tmp_path / "tree.txt"
    write_tree(path, [*GAMES, ("12+35=47", "9*8/2=36")])
    assert path.read_bytes().decode() == "salet,brond,école\nsalet\n12+35=47,9*8/2=36\n"
    assert games_of(path) == [*GAMES, ("12+35=47", "9*8/2=36")]


@pytest.mark.parametrize(
    "content",
    [
        "SALET, Brond, E\u0301COLE \r\nsalet",
        "salet\tbrond\técole\nsalet\t\t\n".encode("utf-16"),
        '\ufeffsep=;\n"salet";"brond";"école"\n"salet";"";""\n;;\n',
        '"salet,brond,école"\nsalet\n',
        "salet brond école\nsalet\n",
    ],
)
def test_saved_forms(save, content):
    assert games_of(save("tree.csv", content)) == GAMES


def test_line_numbers_and_folding(save):
    path = save("tree.txt", "# a tree\n\nsalet,école # two\nsalet\n")
    assert read_tree(path, fold_accents=True) == [(3, ("salet", "ecole")), (4, ("salet",))]


@pytest.mark.parametrize("top", ["My best tree,,", "Guess 1,Guess 2,Guess 3", "g1,g2,g3"])
def test_title_or_header(save, top):
    with pytest.warns(WordlabWarning, match="line 1"):
        assert games_of(save("tree.csv", f"{top}\nsalet,brond,école\nsalet\n")) == GAMES


def test_wrong_and_repeated_games_are_kept_for_the_check(save):
    path = save("tree.txt", "crane,x\nsalet\nsalet\n")
    assert games_of(path) == [("crane", "x"), ("salet",), ("salet",)]


def test_only_comments(save):
    with pytest.raises(InputError, match="no games"):
        read_tree(save("tree.txt", "# nothing\n"))
