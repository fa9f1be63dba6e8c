"""The page in headless Chromium. Every test also fails on a console error or a request."""

import itertools
import shutil
from importlib.resources import files

import pytest

import oracle
from support import run, run_json, write_words

pytestmark = pytest.mark.system

PHONE = {"width": 320, "height": 568}
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
READ_BOARD = """rows => rows.map(row => [
    row.textContent.toLowerCase(), [...row.children].map(tile => tile.dataset.tile ?? "").join("")
])"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def open_game(browser, tmp_path):
    file, problems, page = tmp_path / "game.html", [], browser.new_page(viewport=PHONE)
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))

    def open_with(*options):
        run("play", "--html", file, *options)
        page.goto(file.as_uri())
        return page

    yield open_with
    page.close()
    assert problems == []


def enter(page, word):
    page.keyboard.type(word)
    page.keyboard.press("Enter")
    return page.inner_text("#message")


def tap(page, word):
    for key in [*word, "Enter"]:
        page.get_by_role("button").and_(page.locator(f'[value="{key}"]')).click()
    return page.inner_text("#message")


def board(page):
    return page.eval_on_selector_all(".played", READ_BOARD)


def test_a_whole_game_of_blurdle(open_game):
    page = open_game("--game", "blurdle", "--answer", "stare")
    assert page.locator(".tile").count() == 8 * 5
    assert enter(page, "zzzz") == "ZZZZ is not in the word list."
    for _ in range(4):
        page.keyboard.press("Backspace")
    assert tap(page, "tease") == ""
    assert enter(page, "STAR") == "All green, but the answer is longer."
    assert enter(page, "stare") == "You won in 3 guesses."
    assert board(page) == [["tease", "YBGYG"], ["star", "GGGG"], ["stare", "GGGGG"]]
    assert page.get_attribute('.key[value="t"]', "aria-label") == "t, right place"


def test_a_lost_game_and_then_a_new_one(open_game):
    page = open_game("--answer", "pilot", "--max-guesses", 1, "--mode", "hard")
    assert enter(page, "crane") == "Out of guesses. The answer was PILOT."
    page.click("#new")
    enter(page, "salet")
    assert [word for word, _ in board(page)] == ["salet"]


@pytest.mark.parametrize(
    ("mode", "word", "reason"),
    [("hard", "crane", "letter 1 must be P"), ("strict", "plait", "could not be the answer")],
)
def test_the_mode_is_enforced(open_game, mode, word, reason):
    page = open_game("--answer", "pilot", "--mode", mode)
    enter(page, "plant")
    assert reason in enter(page, word)
    assert len(board(page)) == 1


@pytest.mark.parametrize(
    ("options", "spec"),
    [
        (["--game", "blurdle", "--answer", "star"], "blurdle"),
        (["--answer", "eater", "-s", "position-frequency"], "position-frequency"),
    ],
)
def test_the_autosolver_plays_the_strategy(open_game, options, spec):
    page = open_game(*options)
    page.click("#solve")
    page.wait_for_selector("#solve:enabled")
    watched = run_json("play", *options, "-s", spec)["guesses"]
    assert [word for word, _ in board(page)] == watched
    assert f"in {len(watched)} guesses" in page.inner_text("#message")


def test_replies_and_modes_agree_with_the_oracle(browser):
    words = ["".join(w) for n in (2, 3, 4) for w in itertools.product("ab𐐨", repeat=n)]
    pairs = [(guess, answer) for guess in words for answer in words if guess != answer]
    cases = [
        (word, guess, oracle.reply(guess, answer), mode)
        for (guess, answer), word in zip(pairs, itertools.cycle(words))
        for mode in ("hard", "strict")
    ]
    page = browser.new_page()
    page.add_script_tag(content=files("wordlab.pages.game").joinpath("rules.js").read_text("utf-8"))
    replies = page.evaluate("pairs => pairs.map(pair => tiles(...pair))", list(map(list, pairs)))
    assert replies == [oracle.reply(*pair) for pair in pairs]
    legal = page.evaluate(
        "all => all.map(([w, guess, reply, m]) => !objection(w, [{guess, reply}], m, String))",
        list(map(list, cases)),
    )
    assert legal == [oracle.legal(word, [(g, r)], mode) for word, g, r, mode in cases]


def test_signs_and_other_scripts_are_played_as_text(open_game, tmp_path):
    words = write_words(tmp_path / "words.txt", ["<b>ж", "ж&<𐐨", "</b>"])
    page = open_game("--answers", words, "--answer", "ж&<𐐨")
    tap(page, "<b>ж")
    assert tap(page, "ж&<𐐨") == "You won in 2 guesses."
    assert board(page)[0] == ["<b>ж", "YBBY"]


def test_it_fits_a_phone_in_both_themes(open_game):
    page = open_game("--game", "blurdle")
    overflow = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    assert page.eval_on_selector("html", overflow) == page.eval_on_selector("#board", overflow)
    assert page.eval_on_selector("html", overflow) == [0, 0]
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) != light
    page.click("#theme")
    assert page.evaluate(paper) == light
