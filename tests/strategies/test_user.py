import pytest

import wordlab

import oracle
from support import ROOT, run, run_json, shipped

EXAMPLE = ROOT / "examples" / "my_strategy.py"
GAME = wordlab.load_game(
    answers=shipped("wordle-answers")[::25], guesses=shipped("nyt-guesses")[::50]
)


def paths(lab, game, spec):
    return lab.table("games", lab.evaluate(game, spec)["job"][0].as_py())["path"].to_pylist()


@pytest.fixture
def write(tmp_path):
    def write_strategy(source):
        (tmp_path / "mine.py").write_text(source)
        return f"{tmp_path / 'mine.py'}:play"

    return write_strategy


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_example_score_is_expected_remaining_by_default(lab, mode):
    game = wordlab.load_game(answers=GAME.answers, guesses=GAME.guesses, mode=mode)
    assert paths(lab, game, f"{EXAMPLE}:power_sum") == paths(lab, game, "expected-remaining")


def test_the_example_function(lab):
    expected = oracle.play(lambda left, _: max(left, key=lambda word: len(set(word))), GAME.answers)
    assert paths(lab, GAME, f"{EXAMPLE}:most_varied") == list(expected.values())


def test_a_sweep_of_a_users_parameter(lab):
    rows = lab.evaluate(GAME, f"{EXAMPLE}:power_sum", sweep={"power": [0.5, 2, 3]}).to_pylist()
    settings = [",power=0.5", "", ",power=3.0"]
    assert [row["strategy"] for row in rows] == [f"my_strategy.py:power_sum{s}" for s in settings]
    assert rows[0]["total"] > rows[1]["total"]  # a concave score prefers one large bucket


def test_editing_the_file_makes_a_new_job(lab, write):
    for index in 0, -1:
        spec = write(f"def play(position): return position.answers[{index}]")
        assert lab.evaluate(GAME, spec)["opener"].to_pylist() == [GAME.answers[index]]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def play(position):\n    return 1 / 0", r"at the start: ZeroDivisionError.*line 2"),
        ("def play(sizes): raise SystemExit(3)", "at the start: SystemExit"),
        ("def play(sizes): return float('nan')", "not a number"),
        ("def play(position): return 'zzzzz'", "illegal guess at the start: Unknown word 'zzzzz'"),
        ("def play(position): pass", "None is not a word"),
        ("def play(position): return 'aback'", "never finishes the game that goes on after aback:"),
        ("def play(position):\n    while True: pass", "gave no result in 1 s at the start"),
    ],
)
def test_a_failing_strategy_is_named_with_its_position(lab, write, monkeypatch, source, message):
    monkeypatch.setenv("WORDLAB_STRATEGY_SECONDS", "1" if "while" in source else "60")
    with pytest.raises(wordlab.RunError, match=f"mine.py:play.*{message}"):
        lab.evaluate(GAME, write(source))


def test_a_guess_that_the_mode_forbids(tmp_path, write, small_lists):
    spec = write("def play(position): print('thinking'); return 'aback'")
    done = run("evaluate", "-s", spec, "--mode=strict", *small_lists, "--out", tmp_path, status=1)
    assert "not allowed in strict mode" in done.stderr
    assert "thinking" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def plays(sizes): pass", "Did you mean plays"),
        ("def play(words): pass", "`sizes`"),
        ("def play(sizes, depth): pass", "needs a value for 'depth'"),
    ],
)
def test_a_strategy_that_cannot_be_called(lab, write, source, message):
    with pytest.raises(wordlab.InputError, match=message):
        lab.evaluate(GAME, write(source))


def test_an_entry_point(tmp_path, monkeypatch, small_lists):
    (tmp_path / "plugin.py").write_text("def last(position): return position.answers[-1]")
    info = tmp_path / "plugin-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugin\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[wordlab.strategies]\nlast-word = plugin:last\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (row,) = run_json("evaluate", "-s", "last-word", *small_lists, "--out", tmp_path / "out")[
        "strategies"
    ]
    assert (row["strategy"], row["opener"]) == ("last-word", shipped("wordle-answers")[::20][-1])
