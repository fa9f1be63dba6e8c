import subprocess
import sys

import pytest

import wordlab

from support import run, run_json, write_words

WORDS = {"answers": ["batch", "catch", "match", "plumb"], "guesses": ["climb"]}
TREE = ["batch", "batch,catch", "batch,catch,match", "batch,plumb"]


def check(tmp_path, lines, **rules):
    return wordlab.check_tree(
        wordlab.load_game(**WORDS, **rules), write_words(tmp_path / "tree", lines)
    )


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_a_valid_tree(tmp_path, mode):
    assert check(tmp_path, TREE, mode=mode) == wordlab.Verdict(True, 8, 3)


@pytest.mark.parametrize(
    ("changes", "rules", "line", "cause"),
    [
        ({2: "batch,match"}, {}, 3, "where line 2 plays 'catch'"),
        ({3: "plumb"}, {}, 4, "at the start"),
        ({3: "batch,zzzzz,plumb"}, {}, 4, "not in the guess list"),
        ({3: "batch,climb"}, {}, 4, "not a possible answer"),
        ({3: "batch,catch"}, {}, 4, "already has line 2"),
        ({3: "batch,plumb,plumb"}, {}, 4, "after winning"),
        (
            {1: "batch,climb,catch", 2: "batch,climb,match"},
            {"mode": "hard"},
            2,
            "letter 2 must be a",
        ),
        ({3: "batch,climb,plumb"}, {"mode": "strict"}, 4, "could not be the answer"),
        ({}, {"max_guesses": 2}, 3, "the limit is 2"),
        ({3: "# nothing"}, {}, None, "no line for the answer 'plumb'"),
    ],
)
def test_the_first_wrong_line_is_named(tmp_path, changes, rules, line, cause):
    verdict = check(tmp_path, [changes.get(i, text) for i, text in enumerate(TREE)], **rules)
    assert (verdict.valid, verdict.line) == (False, line)
    assert cause in verdict.problem


def test_checking_loads_none_of_the_search():
    script = (
        "import sys, wordlab; wordlab.check_tree; print([m for m in sys.modules if 'kernels' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_heuristics_tree_past_the_limit_is_rejected_but_can_be_played(tmp_path, small_lists):
    tree, options = tmp_path / "tree.txt", [*small_lists, "--max-guesses", 2]
    (made,) = run_json("evaluate", "-s", "minimax", "--tree", tree, *options, "--out", tmp_path)[
        "strategies"
    ]
    assert "the limit is 2" in run("check", tree, *options, status=1).stdout
    (played,) = run_json("evaluate", "-s", f"tree:file={tree}", *options, "--out", tmp_path)[
        "strategies"
    ]
    assert (played["total"], played["lost"]) == (made["total"], made["lost"])
    assert played["lost"] > 0
