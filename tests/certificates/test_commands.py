"""`solve --certificate` and `check --certificate`, on real workers."""

import pytest

import wordlab
from wordlab.engine.search import Solver
from wordlab.pages.report.findings import findings
from wordlab.pages.report.groups import comparable_groups
from wordlab.store.results import Results

from certificates.certifying import deep, generated, prove, question_for, rows_of, truth, with_rows
from support import call, call_json, write_words

LISTS = deep(0)


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_words(tmp_path / "answers.txt", LISTS.answers)
    write_words(tmp_path / "guesses.txt", LISTS.guesses)
    return ["--answers", "answers.txt", "--guesses", "guesses.txt", "--workers", "2"]


def test_a_stored_job_is_certified_and_marked(game, tmp_path):
    total = truth(question_for(LISTS)).total
    job = call_json("solve", *game, "--tree", "tree.txt")["jobs"][0]["job"]
    assert call_json("solve", *game, "--certificate", "why.parquet")["jobs"][0]["cached"]
    assert [row["certified"] for row in call_json("jobs")["jobs"]] == [False]
    checking = ["check", "tree.txt", "--certificate", "why.parquet", *game]
    found = call_json(*checking)
    assert (found["lower_bound"], found["optimal"], found["certified"]) == (total, True, [job])
    assert "finished, certified" in call("jobs").stdout
    results = Results("results")
    [group] = comparable_groups(results, results.finished())
    assert [row["certified"] for row in findings(group)["searches"]] == [True]
    assert results.read("certificates")["lower_bound"].to_pylist() == [total]

    assert (
        "mode: normal there, strict here"
        in call_json(*checking, "--mode", "strict", status=1)["problem"]
    )
    assert "No tree was given" in call("check", *checking[2:], status=1).stdout
    (tmp_path / "why.parquet").write_bytes((tmp_path / "why.parquet").read_bytes()[:-9])
    assert "It is damaged" in call(*checking, status=1).stdout
    call("jobs", "--remove", job)
    assert results.certified() == set()


def test_impossible_in_a_study(game, tmp_path):
    (tmp_path / "study.toml").write_text(
        '[[job]]\nkind = "solve"\nanswers = "answers.txt"\nguesses = "guesses.txt"\n'
        'max_guesses = 3\ncertificate = "why.parquet"\n'
    )
    call("run", "study.toml", "--workers", "2")
    found = call_json("check", "--certificate", "why.parquet", "--max-guesses", "3", *game)
    assert (found["impossible"], found["valid"], len(found["certified"])) == (True, None, 1)


def test_refusals_before_any_work(game):
    for arguments, message in [
        (["check"], "nothing to check without a tree, a certificate, or both"),
        (["check", "--certificate", "absent.parquet"], "absent.parquet"),
        (["solve", "--certificate", "no/folder.parquet"], "there is no folder"),
        (["solve", "--certificate", "answers.txt"], "this is an input"),
        (
            ["solve", "--certificate", "x", "--tree", "x"],
            "--tree and --certificate need a file each",
        ),
    ]:
        assert message in call(*arguments, *game, status=2).stderr
    assert call_json("jobs")["jobs"] == []


def options_of(question):
    return {
        "after": [str(turn) for turn in question.position.history],
        "openers": question.openers,
        "opening_words": question.opening_words,
        "goal": question.goal,
    }


@pytest.mark.parametrize(
    "seeds", [range(19, 21), pytest.param(range(21, 45), marks=pytest.mark.system)]
)
def test_what_the_search_finds_is_certified(lab, tmp_path, seeds):
    for seed in seeds:
        question, expected = generated(seed)
        tree = None if expected.lower_bound is None else tmp_path / "tree.txt"
        asked = options_of(question) | {"tree": tree, "certificate": tmp_path / "why.parquet"}
        lab.solve(question.game, **asked)
        found = lab.check(question.game, **asked)
        assert (found.lower_bound, found.problem) == (expected.lower_bound, None), seed
        assert (found.optimal, found.impossible) == (bool(tree), not tree)
        assert found.certified == (lab.log[-1].job,)


@pytest.mark.system
def test_a_tree_must_be_a_candidates_and_as_good_as_the_bound(lab, tmp_path):
    game, tree, why = question_for(LISTS).game, tmp_path / "tree.txt", tmp_path / "why.parquet"
    ranked = lab.solve(game, every=True, certificate=why).openers.to_pylist()
    best, *_, worse, worst = [row["guess"] for row in ranked if row["total"]]
    total = lab.solve(game, openers=[worst], tree=tree).total
    found = lab.check(game, tree=tree, certificate=why)
    assert (found.valid, found.optimal, found.lower_bound) == (True, False, ranked[0]["total"])
    assert f"The tree has total {total}," in found.problem
    lab.solve(game, openers=[best, worse], certificate=why)
    found = lab.check(game, tree=tree, certificate=why, openers=[best, worse])
    assert (found.valid, found.problem) == (False, "It does not open with any of the candidates.")


def test_a_bound_with_no_tree_and_a_search_that_is_not_finished(lab, tmp_path):
    game, why = question_for(LISTS, "hard").game, tmp_path / "why.parquet"
    with pytest.warns(wordlab.WordlabWarning, match="not finished"):
        lab.solve(game, time_limit=0, certificate=why)
    assert not why.exists()
    assert lab.solve(game, bound=45, certificate=why).status == "lower_bound"
    found = lab.check(game, certificate=why)
    assert (found.lower_bound, found.optimal, found.certified) == (45, False, (lab.log[-1].job,))


def test_an_unsound_search_is_found_out(tmp_path, monkeypatch):
    """It tries one guess a position, and calls the result proven."""
    question, enter = question_for(deep(5), limit=None), Solver.enter
    game, optimum = question.game, truth(question)
    tree, why = tmp_path / "tree.txt", tmp_path / "why.parquet"
    monkeypatch.setattr(Solver, "enter", lambda self, position, *_: enter(self, position, 1))
    with wordlab.Lab(tmp_path / "results", workers=1) as lab:
        claimed = lab.solve(game, tree=tree)
        assert (claimed.status, claimed.total > optimum.total) == ("proven", True)
        with pytest.raises(wordlab.RunError, match="The result is wrong, and has no certificate"):
            lab.solve(game, certificate=why)
        honest = prove(question, optimum)
        raised = [r | {"bound": claimed.total} if r["guess"] else r for r in rows_of(honest)]
        for content, problem in (honest, "shows only"), (with_rows(honest, raised), "is refused"):
            why.write_bytes(content)
            found = lab.check(game, tree=tree, certificate=why)
            assert (found.valid, found.optimal, found.certified) == (True, False, ())
            assert problem in found.problem
