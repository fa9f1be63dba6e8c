import json
import re
import shutil
from collections import Counter
from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlab
from wordlab.pages.report import findings, strategies
from wordlab.pages.report.page import gather
from wordlab.store.results import DamageError, Results

import oracle
from support import call_json


@pytest.fixture(scope="module")
def groups(stored):
    return gather(Results(stored))["groups"]


@pytest.fixture
def copy(stored, tmp_path):
    return shutil.copytree(stored, tmp_path / "copy")


def test_each_game_is_split_by_its_rules(groups, games):
    assert [
        (group["game"], *map(group["rules"].get, ["mode", "max_guesses"])) for group in groups
    ] == [
        ("small", "normal", 6),
        ("small", "normal", 1),
        ("small", "hard", None),
        ("mixed", "normal", 3),
        (games["hostile"].name, "normal", 6),
    ]
    assert [[row["label"] for row in group["strategies"]] for group in groups[:3]] == [
        [groups[0]["searches"][0]["label"], "entropy", "letter-frequency", "random"],
        [],
        ["exclude (seed 7, 2 repeats)"],
    ]


def test_games_of_one_name_with_other_lists_stay_apart(tmp_path):
    with wordlab.Lab(tmp_path, workers=1) as lab:
        for words in (["ab", "cd"], ["ab", "ef"]):
            lab.rank(replace(wordlab.load_game(answers=words), name="mine"))
    first, second = gather(Results(tmp_path))["groups"]
    assert first["game"] != second["game"]
    assert (len(first["rankings"][0]["leaders"]["entropy"]), first["rules"]) == (2, None)


def test_openers_have_exact_totals_under_their_own_rules_only(groups, games, stored):
    solved = wordlab.Lab(stored).solve(games["small"], top=12).openers.to_pylist()
    totals = [[(o["guess"], o["total"]) for o in g["rankings"][0]["solved"]] for g in groups[:3]]
    assert totals == [[(row["guess"], row["total"]) for row in solved], [], []]
    assert [search["status"] for search in groups[1]["searches"]] == ["impossible"]


def test_the_hardest_answers_leave_out_random_play(groups, stored):
    lengths = {}
    for row in wordlab.Lab(stored).table("games").to_pylist():
        if row["game"] == "small" and row["seed"] is None:
            lengths.setdefault(row["answer"], []).append(row["n_guesses"])
    means = sorted(map(mean, lengths.values()), reverse=True)
    assert [row["mean"] for row in groups[0]["hardest"]["answers"]] == means[:15]


def test_overlapping_grids_give_each_cell_once(groups):
    assert len(groups[3]["cells"]) == 2 * 3 * 2


def test_trees_carry_the_true_replies(groups, games):
    nodes = groups[3]["trees"][0]["nodes"]
    assert sorted(guess for guess, wins, _ in nodes if wins) == list(games["mixed"].answers)
    for answer in games["mixed"].answers:
        guess, wins, branches = nodes[0]
        while guess != answer:
            guess, wins, branches = nodes[branches[oracle.reply(guess, answer)]]
        assert wins


def test_the_worst_trees_make_room(stored, monkeypatch):
    monkeypatch.setattr(findings, "MOST_TREE_GAMES", 1)
    group = gather(Results(stored))["groups"][0]
    assert [tree["label"].split()[0] for tree in group["trees"]] == [
        "optimal",
        "entropy",
        "optimal",
    ]
    assert group["trees_left_out"] == 1


@given(st.lists(st.integers(0, 9), min_size=1, max_size=30), st.integers(1, 999), st.integers(1, 9))
def test_bars_are_few_and_lose_no_game(pattern, copies, limit):
    histogram = pattern * copies
    bars = strategies.bars(histogram, limit)
    assert len(bars) <= strategies.MOST_BARS
    assert sum(bar["games"] for bar in bars) == sum(histogram)
    assert sum(bar["won"] for bar in bars) == sum(histogram[:limit])


def test_a_job_that_lacks_a_file_is_named_and_left_out(copy, groups):
    job = groups[0]["strategies"][-1]["job"]
    shutil.rmtree(copy / "games" / job)
    data = gather(Results(copy))
    assert [partial["job"] for partial in data["partial"]] == [job]
    assert data["groups"][0]["strategies"] == groups[0]["strategies"][:-1]


def test_damage_is_named(copy):
    file = min(copy.glob("summary/*/*"))
    file.write_bytes(file.read_bytes()[1:])
    with pytest.raises(DamageError, match=file.parent.name):
        gather(Results(copy))


def test_the_command_writes_a_page_whose_data_cannot_close_its_element(copy, groups):
    assert call_json("report", "--out", copy) == {"path": str(copy / "report.html")}
    page = (copy / "report.html").read_text(encoding="utf-8")
    embedded = re.search(r'type="application/json">([^<]*)</script>', page)[1]
    assert json.loads(embedded)["groups"] == json.loads(json.dumps(groups))


def test_a_file_is_read_for_its_own_game_only(stored, monkeypatch):
    """The time must grow with the jobs, and not with the jobs times the entries of the menu."""
    results, opened = Results(stored), Counter()
    contents = results.contents

    def counted(names):
        opened.update(names := list(names))
        return contents(names)

    monkeypatch.setattr(results, "contents", counted)
    gather(results)
    assert {opened[name] for name in results.files("summary")} == {1}
    assert max(opened[name] for name in results.files("games")) == 2  # its lengths, and its tree
