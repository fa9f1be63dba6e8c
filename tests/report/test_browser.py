"""The page in headless Chromium. Any console error or network request fails the test."""

import shutil

import pytest

import wordlab
from wordlab.pages.report.page import render
from wordlab.store.results import Results

import oracle

pytestmark = pytest.mark.system

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
PHONE, DESKTOP = 360, 1280
OVERFLOWS = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium")
    assert program, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def visit(browser, tmp_path):
    page, file, troubles = browser.new_page(), tmp_path / "report.html", []
    page.on("console", lambda line: line.type == "error" and troubles.append(line.text))
    page.on("pageerror", lambda error: troubles.append(error.stack))
    page.on("request", lambda request: request.url == file.as_uri() or troubles.append(request.url))

    def open_report(out, width=DESKTOP, theme="light"):
        file.write_text(render(Results(out)), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        page.goto(file.as_uri())
        return page

    yield open_report
    page.close()
    assert troubles == []


def sections(page):
    return page.locator("section").evaluate_all("all => all.map(one => one.id).join(' ')")


def use_every_control(page):
    for control in page.locator("main select").all():
        for index in range(control.locator("option").count()):
            control.select_option(index=index)
    for summary in page.locator("summary").all():
        summary.click()


@pytest.mark.parametrize(("width", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_game_shows_what_it_has_and_fits_the_screen(visit, stored, width, theme):
    page = visit(stored, width, theme)
    expected = [
        "strategies distributions openers hardest tree searches",
        "openers searches",
        "strategies distributions openers hardest",
        "strategies distributions grid hardest tree",
        "strategies distributions openers hardest tree searches",
    ]
    for index, shown in enumerate(expected):
        page.select_option("#games select", index=index)
        assert sections(page) == shown
        assert page.locator(".chart").count() == page.locator(".chart:has(.trace, .hm)").count()
        use_every_control(page)
        assert not page.evaluate(OVERFLOWS)
        assert not {"NaN", "undefined", "null"} & set(page.inner_text("main").split())


def test_the_tree_can_be_clicked_through_to_a_win(visit, stored, games):
    page, path = visit(stored), max(wordlab.Lab(stored).solve(games["small"], top=12).tree, key=len)
    *misses, answer = path
    page.locator("#tree").get_by_text("Show all").click()
    for guess in misses:
        names = {"G": "green", "Y": "yellow", "B": "grey"}
        reply = ", ".join(names[tile] for tile in oracle.reply(guess, answer))
        page.locator(".branches").get_by_label(f"{guess}: {reply}").click()
    assert page.inner_text(".status") == f"Solved: {answer} in {len(path)} guesses."
    page.get_by_role("button", name="Back").click()
    assert f"Play {misses[-1]}" in page.inner_text(".status")
    page.get_by_role("button", name="Start again").click()
    assert page.inner_text(".status").startswith("116 answers left.")
    page.fill("#tree input", answer.upper())
    assert page.locator(".board .tiles").count() == len(path)
    page.fill("#tree input", "zzz")
    assert "is not an answer" in page.inner_text(".walk")


def test_the_heat_map_writes_each_number_and_stars_the_best(visit, stored, games):
    page = visit(stored)
    page.select_option("#games select", index=3)
    page.locator("#grid select").last.select_option("Total guesses")
    best, *rest = wordlab.Lab(stored).grid(games["mixed"], green="0-2", four="0-1").to_pylist()
    written = page.locator("#grid .annotation-text").all_text_contents()
    assert written == [f"★{best['total']}", *(str(cell["total"]) for cell in rest)]


def test_words_and_names_stay_text(visit, stored, games):
    page, hostile = visit(stored), games["hostile"]
    page.select_option("#games select", f"{hostile.name} · normal mode · 6 guesses")
    assert sorted(page.locator("#hardest .ytick").all_text_contents()) == list(hostile.answers)
    assert "entropy:opener=<b>x" in page.locator("#strategies .annotation").all_text_contents()
    use_every_control(page)
    assert page.locator("body img, main b, main i").count() == 0


def test_charts_follow_the_theme_and_the_width(visit, stored):
    page = visit(stored, theme="dark")
    paper = "getComputedStyle(document.querySelector('.main-svg')).backgroundColor"
    card = "getComputedStyle(document.querySelector('section')).backgroundColor"
    assert page.evaluate(paper) == page.evaluate(card) != "rgb(255, 255, 255)"
    page.get_by_role("button", name="Light theme").click()
    assert page.evaluate(paper) == page.evaluate(card) == "rgb(255, 255, 255)"
    page.set_viewport_size({"width": PHONE, "height": 800})
    page.wait_for_function(f"() => !({OVERFLOWS})")


def test_two_hundred_strategies_unfold(visit, games, tmp_path):
    small = games["small"]
    specs = [f"entropy:opener={word}" for word in small.guesses[:200]]
    wordlab.Lab(tmp_path / "many", workers=1).evaluate(small, specs)
    page = visit(tmp_path / "many", PHONE)
    assert page.locator("#strategies .point").count() == 16
    page.get_by_role("button", name="Show all 200").click()
    assert page.locator("#strategies .point").count() == 200


def test_an_empty_folder_says_what_to_run(visit, tmp_path):
    page = visit(tmp_path / "none")
    assert sections(page) == "empty"
    assert "wordlab run" in page.inner_text("main")


def test_a_proof_that_ran_out_of_time_is_listed(visit, games, tmp_path):
    wordlab.Lab(tmp_path / "partial", workers=1).solve(games["small"], time_limit=0)
    page = visit(tmp_path / "partial", PHONE)
    assert sections(page) == "empty partial"
    assert "solve-" in page.inner_text("#partial")
    assert not page.evaluate(OVERFLOWS)
