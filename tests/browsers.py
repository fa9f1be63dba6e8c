"""Headless Chromium and Firefox behind one interface, kept off the network."""

import contextlib
import os
import shutil
import time

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

CHROMIUM_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
FIREFOX_PREFERENCES = {
    "layout.css.prefers-color-scheme.content-override": 0,  # dark, where Chromium is light
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # no DNS over HTTPS either
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# The pages' policy forbids every request, so an attempt at one shows as a violation.
WATCH = """() => {
    window.troubles = [];
    addEventListener("error", (event) => troubles.push(`${event.message} ${event.error?.stack}`));
    addEventListener("unhandledrejection", (event) => troubles.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => troubles.push(event.blockedURI));
    console.error = (...parts) => troubles.push(parts.join(" "));
}"""


def _program(*names):
    """Selenium would download a driver or a browser that it is not given."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH"
    return found


def _prepared(options, *names):
    options.binary_location = _program(*names)
    options.enable_bidi = True
    options.unhandled_prompt_behavior = "ignore"
    return options


def _chromium():
    options = _prepared(webdriver.ChromeOptions(), "chromium", "chromium-browser")
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def _firefox():
    options = _prepared(webdriver.FirefoxOptions(), "firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


LAUNCHERS = {"chromium": _chromium, "firefox": _firefox}


@contextlib.contextmanager
def launched(name):
    with LAUNCHERS[name]() as driver:
        driver.script.add_preload_script(WATCH)
        yield Page(driver)


class Page:
    """Elements are named by CSS selectors. Clicks and keys are those of a person."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, file, size):
        self.leave()
        self.resize(size)
        self.driver.get(file.as_uri())
        return self

    def leave(self):
        self._check()
        self.driver.get("about:blank")

    def reload(self):
        """Firefox's driver has only the forced kind, which forgets how far the page is scrolled."""
        self._check()
        self.driver.execute_script("window.isStale = true; location.reload()")
        self.until("!window.isStale && document.readyState === 'complete'")

    def _check(self):
        assert self.evaluate("window.troubles?.splice(0) ?? []") == []

    def resize(self, size):
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=context, viewport=viewport)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, expression):
        deadline = time.monotonic() + 60
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.05)

    def each(self, selector, expression):
        """The expression's value for each element, which it knows as `it`."""
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.evaluate(f"{found}.map((it) => {expression})", selector)

    def texts(self, selector):
        """Without the invisible marks that keep right-to-left words apart."""
        return self.each(selector, r"it.textContent.replace(/[\u2068\u2069]/g, '')")

    def text(self, selector):
        (found,) = self.texts(selector)
        return found

    def rows(self, selector):
        """The rows of a table, each by the headings. A folded one is laid out when opened."""
        self.until(f"document.querySelector('{selector} tr')")
        head, *rows = self.each(f"{selector} tr", "[...it.cells].map((cell) => cell.textContent)")
        return [dict(zip(head, row, strict=True)) for row in rows]

    def lefts(self, selector):
        return self.each(selector, "it.getBoundingClientRect().left")

    def is_in_view(self, selector):
        margins = "box.top, box.left, innerHeight - box.bottom, innerWidth - box.right"
        least = f"((box) => Math.min({margins}))(it.getBoundingClientRect())"
        return min(self.each(selector, least)) > -1

    def find(self, selector, text=""):
        place = next(i for i, found in enumerate(self.texts(selector)) if text in found)
        return self.driver.find_elements(By.CSS_SELECTOR, selector)[place]

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def double_click(self, selector, text=""):
        target = self.find(selector, text)
        self.evaluate("arguments[0].scrollIntoView({block: 'center'})", target)
        ActionChains(self.driver, duration=0).double_click(target).perform()

    def choose(self, selector, text):
        """The first option of a menu that holds this text."""
        self.click(f"{selector} option", text)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def fill(self, selector, text):
        field = self.find(selector)
        field.clear()
        field.send_keys(text)

    def answer_question(self, yes):
        question = self.driver.switch_to.alert
        text = question.text
        (question.accept if yes else question.dismiss)()
        return text

    def overflow(self, selector="html"):
        """By how many pixels its content is too wide, and too tall."""
        excess = "[it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]"
        return self.each(selector, excess)[0]
