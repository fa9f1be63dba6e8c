import shutil
from dataclasses import replace

import pytest

from wordlab import Lab, WordlabWarning, load_game
from wordlab.advice import budget
from wordlab.advice.assistant import Assistant
from wordlab.advice.review import review
from wordlab.engine.workspace import Workspace
from wordlab.jobs.solve.stored import StoredProofs
from wordlab.model.game import Position
from wordlab.model.rules import Turn, tiles

from support import shipped

GAME = load_game(answers=shipped("wordle-answers")[::20])
UNLIMITED, HOPELESS = replace(GAME, mode="hard", max_guesses=None), replace(GAME, max_guesses=2)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    out = tmp_path_factory.mktemp("results")
    with Lab(out, workers=1, memory="8MB") as lab:
        lab.solve(HOPELESS)
        lab.solve(replace(GAME, mode="strict"), bound=10)
        lab.solve(replace(GAME, mode="strict"), openers=["aback"])
        return out, {GAME: lab.solve(GAME, top=2), UNLIMITED: lab.solve(UNLIMITED)}


@pytest.fixture(autouse=True)
def nothing_is_quick_to_prove(monkeypatch):
    monkeypatch.setattr(budget, "MOST_PROVABLE_BYTES", 0)


def test_advice_is_exact_along_a_stored_tree(stored):
    out, solutions = stored
    assistant, position = Assistant(Workspace(GAME), StoredProofs(out), None), Position.start(GAME)
    assert assistant.advise(position).suggestions[0].total == solutions[GAME].total
    path = max(solutions[GAME].tree, key=len)
    for guess in path:
        advice = assistant.advise(position)
        assert (advice.suggestions[0].guess, advice.exact) == (guess, True)
        position = position.after(Turn(guess, tiles(guess, path[-1])))


def test_only_a_proof_of_the_same_question_counts(stored):
    proofs, strict = StoredProofs(stored[0]), Position.start(replace(GAME, mode="strict"))
    assert proofs.tree(Position.start(HOPELESS)).paths == []
    assert proofs.tree(strict) is None
    assert proofs.tree(strict, opener="aback").guess == "aback"
    assert proofs.tree(Position.start(GAME).after(Turn("aback", "BBBBB"))) is None


@pytest.mark.parametrize(("game", "exact"), [(GAME, False), (UNLIMITED, True)])
def test_a_review_is_exact_only_by_a_proof_without_a_limit(stored, game, exact):
    out, solutions = stored
    (grade,) = review(
        Workspace(replace(game, max_guesses=6)), StoredProofs(out), ["aback"], "aback"
    )
    assert (grade.expected, grade.exact) == (pytest.approx(solutions[game].mean), exact)


def test_a_damaged_proof_is_passed_over(stored, tmp_path):
    out = shutil.copytree(stored[0], tmp_path / "copy")
    for file in out.glob("trees/*/*.parquet"):
        file.write_bytes(file.read_bytes()[:-9])
    with pytest.warns(WordlabWarning, match="damaged"):
        assert StoredProofs(out).tree(Position.start(GAME)) is None
