"""Results on an SFTP server that the test starts."""

import pytest

import wordlab

from clusters import LOOPBACK, rclone, reserved_port, tables
from support import call, call_json

pytestmark = [pytest.mark.system, pytest.mark.floors]


@pytest.fixture(autouse=True)
def _without_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="module")
def server(served, tmp_path_factory):
    account = ["--user", "me", "--pass", "made-up"]
    with rclone("sftp", served, tmp_path_factory.mktemp("sftp"), *account) as port:
        yield f"{LOOPBACK}:{port}"


@pytest.fixture(scope="module")
def game(small_lists, tmp_path_factory):
    """Played once at home, so that the kernels are loaded before the home folder moves."""
    game = wordlab.load_game(answers=small_lists[1], guesses=small_lists[3])
    play(here := tmp_path_factory.mktemp("here"), game)
    return game, tables(here)


def play(out, game, **options):
    with wordlab.Lab(out, **options) as lab:
        lab.evaluate(game, "exclude", repeats=8)
        lab.solve(game)


def test_jobs_are_stored_replaced_queried_and_removed(served, server, game):
    (game, expected), url = game, f"sftp://me:made-up@{server}/new/results"
    for force in (False, True):
        play(url, game, force=force)
        assert tables(served / "new/results") == expected
    found = call_json("query", "SELECT count(*) n FROM games", "--out", url)
    assert found == {"rows": [{"n": 8 * len(game.answers)}]}
    page = call_json("report", "--out", url)["path"]
    assert page == f"sftp://me@{server}/new/results/report.html"
    assert (served / "new/results/report.html").exists()
    for job in wordlab.Lab(url).jobs():
        wordlab.Lab(url).remove(job["job"])
    assert tables(served / "new/results") == {}


def test_a_refusal_is_one_line_without_the_password(server):
    with reserved_port() as closed:
        for where in (server, f"{LOOPBACK}:{closed}"):
            refusal = call("jobs", "--out", f"sftp://me:wrong@{where}/x", status=1).stderr
            assert refusal.startswith(f"Error: Cannot reach 'sftp://me@{where}/x'")
            assert (refusal.count("\n"), "wrong" in refusal) == (1, False)
