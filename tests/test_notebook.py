"""What an analyst does in a notebook."""

import csv
import runpy

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

import wordlab

import oracle
from support import ROOT, shipped

GAME = wordlab.load_game(answers=[*shipped("wordle-answers")[::60], "<b>&x"], guesses=["salet"])


def test_the_reply_matrix_is_an_array():
    codes = [[oracle.code(oracle.reply(g, a), 5) for a in GAME.answers] for g in GAME.guesses]
    assert np.array_equal(wordlab.reply_matrix(GAME), codes)


def test_a_tree_can_be_walked_and_each_branch_is_the_best_after_its_turns(lab):
    solution = lab.solve(GAME, openers="salet")
    root = solution.root
    assert (root.guess, root.answers, root.paths) == ("salet", GAME.answers, solution.tree)
    buckets = oracle.buckets("salet", GAME.answers)
    assert {reply: child.answers for reply, child in root.children.items()} == buckets
    reply = max(buckets, key=lambda reply: len(buckets[reply]))
    assert lab.solve(GAME, after=[("salet", reply)]).total == root.child(reply.lower()).total
    assert lab.assist(GAME, after=[["salet", reply]]).candidates == buckets[reply]
    with pytest.raises(wordlab.InputError, match="No answer is left"):
        root.child("GGGGY")


def test_results_display_as_tables_and_words_stay_text(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    try:
        with wordlab.Lab(tmp_path, workers=1) as lab:
            solution = lab.solve(GAME, openers=["<b>&x", "salet"])
            results = [
                solution,
                lab.tree(GAME, "entropy:opener=<b>&x"),
                lab.assist(GAME, opener="<b>&x"),
                lab.rank(GAME, openers="<b>&x"),
                lab.query("FROM trees ORDER BY answer"),
            ]
        for result in results:
            shown = shell.display_formatter.format(result)[0]["text/html"]
            assert "<table>" in shown
            assert "&lt;b&gt;&amp;x" in shown
            assert "<b>&x" not in shown
        assert "The first 30 of 40 rows" in shown
    finally:
        InteractiveShell.clear_instance()


def test_a_sheet_of_an_opening_goes_one_guess_past_it(lab, tmp_path):
    sheet = tmp_path / "sheet.csv"
    lab.evaluate(GAME, f"entropy:opener=salet {GAME.answers[3]}", sheet=sheet)
    rows = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    assert {len(row["after"].split()) for row in rows} == {0, 1, 2}
    for row in rows[::10]:
        assert lab.assist(GAME, after=row["after"]).remaining == int(row["answers"])


@pytest.mark.system
def test_the_analysts_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    left = runpy.run_path(str(ROOT / "examples" / "analysis.py"))
    optimum, own = left["summary"]["mean"].to_pylist()
    assert 3 < optimum < own < 4
    assert "cigar" not in left["game"].answers
    assert left["game"].weights
    assert "<html" in (tmp_path / "sheet.html").read_text()
    assert left["hardest"]["answer"][0].as_py() in capsys.readouterr().out
