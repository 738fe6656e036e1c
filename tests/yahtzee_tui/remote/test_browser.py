"""A whole game in headless Chromium, by keys, mouse and touch, through a reload and a killed host."""

import json
import os
import shutil
import time
from pathlib import Path

import pyte
import pytest

from yahtzee_tui.store import Store, games

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

_FLAGS = """headless disable-gpu disable-quic no-first-run
disable-background-networking disable-component-update disable-sync"""
# xterm.js draws on a canvas, so the page's screen is rebuilt here from the bytes that its socket gets.
_LISTENER = """
window.heard = [];
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.size = address.match(/width=(\\d+)&height=(\\d+)/).slice(1).map(Number);
    this.addEventListener("message", (event) => heard.push(Array.from(new Uint8Array(event.data))));
  }
  send(text) {
    const [kind, size] = JSON.parse(text);
    if (kind === "resize") window.size = [size.width, size.height];
    super.send(text);
  }
};
"""


class Browser:
    def __init__(self, folder, phone):
        from selenium import webdriver  # Only the thorough run has it.

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in [
            *_FLAGS.split(),
            f"user-data-dir={folder}",
            "window-size=1280,940",
            *["no-sandbox"] * (os.geteuid() == 0),
        ]:
            options.add_argument(f"--{flag}")
        if phone:
            options.add_argument("--force-device-scale-factor=2")  # Emulation alone misleads a canvas.
            metrics = {"width": 390, "height": 700, "pixelRatio": 2, "touch": True}
            options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _LISTENER})
        self._phone, self._screen = phone, None

    @property
    def rows(self):
        script = """const fresh = !window.begun; window.begun = !!window.size;
            return [window.size, fresh, heard.splice(0)]"""
        size, is_fresh, chunks = self.driver.execute_script(script)
        if size is None:
            return []
        if is_fresh:
            self._screen = pyte.Screen(*size)
            self._stream = pyte.ByteStream(self._screen)
        self._screen.resize(*reversed(size))
        for chunk in chunks:
            self._stream.feed(bytes(chunk))
        return self._screen.display

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.rows)
            time.sleep(0.05)

    def see(self, words):
        self.until(lambda: any(words in row for row in self.rows))

    def press(self, keys):
        self.driver.switch_to.active_element.send_keys(keys)

    def point_at(self, words, left_of=None):
        self.see(words)
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row[:left_of])
        box = self.driver.find_element("css selector", ".xterm-screen").rect
        place = {
            "x": box["x"] + (row.index(words) + 1.5) * box["width"] / self._screen.columns,
            "y": box["y"] + (y + 0.5) * box["height"] / self._screen.lines,
        }
        if self._phone:
            for kind, points in (("touchStart", [place]), ("touchEnd", [])):
                self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                self.driver.execute_cdp_cmd(
                    "Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place}
                )

    def addresses(self):
        events = (json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance"))
        asked = (event["params"] for event in events if event["method"] == "Network.requestWillBeSent")
        return {each["request"]["url"] for each in asked if each["request"]["url"].startswith("http")}


@pytest.mark.parametrize("phone", [False, True], ids=["desk", "phone"])
def test_a_whole_game_in_a_browser(start, tmp_path, phone):
    host = start("ana", "host", "--bind", "127.0.0.1", "--port", "0", "--players", "Ana", "--guests", "1")
    link, browser = host.invitation, Browser(tmp_path / "chromium", phone)
    pictures = Path(os.environ.get("PICTURES", tmp_path))
    try:
        browser.driver.get(link)
        browser.until(browser.driver.find_element("name", "name").is_displayed)
        browser.driver.save_screenshot(pictures / f"door-{phone}.png")
        browser.press("Ana\n")
        browser.until(lambda: "Two players are called" in browser.driver.find_element("id", "word").text)
        browser.press("\b\b\bBen <b>\n")
        for turn, box in enumerate(games.latest(Store(tmp_path / "ana/yahtzee.db")).game.rules.boxes, 1):
            browser.see("Press space to roll")
            browser.see(f"turn {turn} of")
            by_keys = turn % 2 and not phone
            browser.press(" ") if by_keys else browser.point_at("Press space")
            browser.see("[2]")
            browser.press("2") if by_keys else browser.point_at("[2]")
            browser.until(lambda: not any("[2]" in row for row in browser.rows))
            browser.press(" ") if by_keys else browser.point_at("space Roll")
            browser.see("1 left" if phone else "1 roll left")
            if turn == 4:
                browser.driver.save_screenshot(pictures / f"table-{phone}.png")
                browser.driver.refresh()
            if turn == 8:
                host.kill()
                browser.until(
                    lambda: "Your seat is waiting" in browser.driver.find_element("id", "word").text
                )
                host = start("ana", "resume")
                browser.until(
                    lambda: (
                        not browser.driver.execute_script(
                            "return document.body.classList.contains('-closed')"
                        )
                    )
                )
            browser.see("[3]")
            assert not any("[2]" in row for row in browser.rows)
            browser.point_at(f"{box.label}  ", left_of=60)  # On the card, and not in the sidebar.
        browser.see("Game over")
        assert host.finish() == 0
        assert all(address.startswith(link) for address in browser.addresses())
    finally:
        browser.driver.quit()
    game = games.latest(Store(tmp_path / "ana/yahtzee.db")).game
    assert (game.finished, game.seats[1].name) == (True, "Ben <b>")
    assert [turn.box for turn in game.turns if turn.seat] == list(game.rules.boxes)
