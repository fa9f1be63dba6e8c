from dataclasses import replace

import pytest

import wordlab

from support import shipped

HOSTILE_NAME = "</script><img src=x onerror=alert(1)> $data"
HOSTILE_WORDS = ["<b>x", "<i>y", "&lt", "<!--", "a:b", "ßé$x"]


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def browser(request):
    from browsers import launched  # only system tests need Selenium

    with launched(request.param) as opened:
        yield opened


@pytest.fixture
def page(browser):
    """A script's error, or any attempt at a request, fails the test."""
    yield browser
    browser.leave()


@pytest.fixture(scope="session")
def games():
    answers = shipped("wordle-answers")[::20]
    small = wordlab.load_game(answers=answers, guesses=shipped("wordle-guesses")[::100])
    mixed = wordlab.load_game(answers=answers + shipped("four-letter")[::20], max_guesses=3)
    return {
        "small": replace(small, name="small"),
        "mixed": replace(mixed, name="mixed"),
        "hostile": replace(wordlab.load_game(answers=HOSTILE_WORDS), name=HOSTILE_NAME),
    }


@pytest.fixture(scope="session")
def stored(tmp_path_factory, games):
    """Every kind of job, for several games and rules. Copy it before you change it."""
    out = tmp_path_factory.mktemp("results")
    small, mixed, hostile = games.values()
    with wordlab.Lab(out, workers=1) as lab:
        lab.rank(small)
        lab.evaluate(small, ["entropy", "letter-frequency", "random"])
        lab.solve(small, top=12)
        lab.solve(small, after=["aback:BBBBB"])
        lab.evaluate(replace(small, mode="hard", max_guesses=None), "exclude", seed=7, repeats=2)
        lab.solve(replace(small, max_guesses=1))
        lab.evaluate(mixed, "blurdle")
        for narrowing in ("exact", "loose"):
            lab.grid(mixed, filter=narrowing, green="0-2", four="0-1")
        lab.grid(mixed, green="2", four="1")
        lab.rank(hostile)
        lab.solve(hostile, every=True)
        lab.evaluate(hostile, "entropy:opener=<b>x")
    return out
